package ghtest

func (s *Server) route() {
	s.handle("/", func(c *call) { c.notFound() })
	s.handle("POST /settings/apps/new", s.showManifest)
	s.handle("POST /organizations/{org}/settings/apps/new", s.showManifest)
	s.handle("POST /settings/apps/create", s.acceptManifest)
	s.handle("POST /app-manifests/{code}/conversions", s.convertManifest)

	s.handleApp("GET /app", s.getApp)
	s.handleApp("GET /app/hook/config", s.getHookConfig)
	s.handleApp("GET /app/hook/deliveries", s.listDeliveries)
	s.handleApp("POST /app/hook/deliveries/{id}/attempts", s.redeliver)
	s.handleApp("GET /app/installations", s.listInstallations)
	s.handleApp("POST /app/installations/{id}/access_tokens", s.createToken)
	s.handleApp("GET /repos/{owner}/{repo}/installation", s.getRepoInstallation)
	s.handleApp("GET /repositories/{repository}/installation", s.getRepoInstallation)
	s.handle("GET /installation/repositories", s.listInstallationRepos)
	s.handle("GET /user", s.getTokenOwner)
	s.handle("POST /graphql", s.graphQL)
	s.handle("POST /api/graphql", s.graphQL)

	s.handleRepo("GET ", getRepo)
	s.handleRepo("GET /contents/{path...}", getFile)
	s.handleRepo("GET /collaborators/{login}/permission", getRole)
	s.handleRepo("GET /labels", listLabels)
	s.handleRepo("GET /pulls", listPulls)
	s.handleRepo("GET /pulls/{number}", getPull)
	s.handleRepo("GET /pulls/{number}/files", listPullFiles)

	s.handleRepo("GET /issues", listIssues)
	s.handleRepo("POST /issues", createIssue)
	s.handleRepo("GET /issues/comments", listRepoComments)
	s.handleRepo("GET /issues/events", listRepoEvents)
	s.handleRepo("GET /issues/{number}", getIssue)
	s.handleRepo("PATCH /issues/{number}", closeIssue)
	s.handleRepo("POST /issues/{number}/labels", addLabels)
	s.handleRepo("DELETE /issues/{number}/labels/{name}", removeLabel)
	s.handleRepo("POST /issues/{number}/comments", createComment)
	s.handleRepo("PATCH /issues/comments/{id}", editComment)
	s.handleRepo("DELETE /issues/comments/{id}", deleteComment)
	s.handleRepo("POST /issues/comments/{id}/reactions", createReaction)
	s.handleRepo("GET /issues/comments/{id}/reactions", listReactions)
	// ServeMux cannot tell /issues/comments/{id} from /issues/{number}/comments.
	s.handleRepo("GET /issues/{number}/{id}", func(c *call) {
		switch {
		case c.PathValue("number") == "comments":
			getComment(c)
		case c.PathValue("id") == "comments":
			listComments(c)
		case c.PathValue("id") == "events":
			listEvents(c)
		default:
			c.notFound()
		}
	})
}

package ghtest

func (s *Server) route() {
	s.handle("/", func(c *call) { c.notFound() })
	s.handleApp("GET /app", s.getApp)
	s.handleApp("POST /app/installations/{id}/access_tokens", s.createToken)

	s.handleRepo("GET /issues/{number}", getIssue)
	s.handleRepo("POST /issues/{number}/comments", createComment)
	s.handleRepo("PATCH /issues/comments/{id}", editComment)
	s.handleRepo("DELETE /issues/comments/{id}", deleteComment)
	// ServeMux cannot tell /issues/comments/{id} from /issues/{number}/comments.
	s.handleRepo("GET /issues/{number}/{id}", func(c *call) {
		switch {
		case c.PathValue("number") == "comments":
			getComment(c)
		case c.PathValue("id") == "comments":
			listComments(c)
		default:
			c.notFound()
		}
	})
}

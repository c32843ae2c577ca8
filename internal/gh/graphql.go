package gh

import (
	"context"
	"net/http"
	"strconv"
	"strings"
)

// maxNodes is how many IDs GitHub takes in one query.
const maxNodes = 100

// graphQLError is an entry of the "errors" that come with a status of 200.
type graphQLError struct {
	Type       string `json:"type"`
	Message    string `json:"message"`
	Extensions struct {
		Code string `json:"code"`
	} `json:"extensions"`
}

// nodes runs a query that selects `nodes(ids: $ids)`, for up to maxNodes. A node that is
// gone or hidden comes back as a zero Node. The result is empty without a token, which
// GraphQL requires, and on a server whose schema lacks one of the query's fields.
func nodes[Node any](ctx context.Context, c *Client, query string, ids []string) ([]Node, error) {
	_, hasToken := c.transport.(bearer)
	if _, unsupported := c.unsupportedQueries.Load(query); unsupported || !hasToken && !c.ofApp {
		return nil, nil
	}
	var answer struct {
		Data *struct {
			Nodes []Node `json:"nodes"`
		} `json:"data"`
		Errors []graphQLError `json:"errors"`
	}
	body := struct {
		Query     string              `json:"query"`
		Variables map[string][]string `json:"variables"`
	}{query, map[string][]string{"ids": ids}}
	req := request{method: http.MethodPost, path: c.graphQLPath(), body: body}
	if _, err := c.do(ctx, req, &answer); err != nil {
		return nil, err
	}
	if answer.Data != nil {
		return answer.Data.Nodes, nil
	}
	failure := &Error{op: req.String(), message: "no data", failure: Failure{Retry: true}}
	for _, e := range answer.Errors {
		if e.Extensions.Code == "undefinedField" {
			c.unsupportedQueries.Store(query, true)
			return nil, nil
		}
		failure.message = strconv.Quote(e.Message)
		if e.Type == "RATE_LIMITED" {
			failure.failure.RateLimited, failure.failure.After = true, firstBackoff
		}
	}
	return nil, failure
}

// graphQLPath is relative to the REST API. Enterprise Server has /api/graphql beside /api/v3.
func (c *Client) graphQLPath() string {
	if strings.HasSuffix(c.base.Path, "/api/v3/") {
		return "../graphql"
	}
	return "graphql"
}

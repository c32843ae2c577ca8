package gh

import (
	"context"
	"slices"
)

// DuplicateClosure is what GitHub's "Close as duplicate" recorded. The REST API omits it.
type DuplicateClosure struct {
	// Original is the number of an issue in the same repository.
	Original int
	By       User
}

const duplicatesQuery = `query($ids: [ID!]!) { nodes(ids: $ids) { ... on Issue {
	number
	repository { id }
	duplicateOf { number repository { id } }
	timelineItems(last: 1, itemTypes: [CLOSED_EVENT]) { nodes { ... on ClosedEvent { actor { __typename login } } } }
} } }`

type issueNode struct {
	Number     int
	Repository struct{ ID string }
}

type duplicateNode struct {
	issueNode
	DuplicateOf   *issueNode
	TimelineItems struct {
		Nodes []struct {
			Actor struct {
				Type  string `json:"__typename"`
				Login string
			}
		}
	}
}

// DuplicateClosures returns, by number, the closures of those of the issues that
// were closed as duplicates. It makes one request for every 100 such issues. The
// result is empty without a token, and on an Enterprise Server that lacks Issue.duplicateOf.
func (c *Client) DuplicateClosures(ctx context.Context, issues []Issue) (map[int]DuplicateClosure, error) {
	var ids []string
	for _, issue := range issues {
		if issue.Closed && issue.StateReason == "duplicate" && !issue.PullRequest {
			ids = append(ids, issue.NodeID)
		}
	}
	var found []duplicateNode
	for batch := range slices.Chunk(ids, maxNodes) {
		answered, err := nodes[duplicateNode](ctx, c, duplicatesQuery, batch)
		if err != nil {
			return nil, err
		}
		found = append(found, answered...)
	}
	closures := map[int]DuplicateClosure{}
	for _, node := range found {
		if original := node.DuplicateOf; original != nil && original.Repository == node.Repository && len(node.TimelineItems.Nodes) > 0 {
			actor := node.TimelineItems.Nodes[0].Actor
			closures[node.Number] = DuplicateClosure{Original: original.Number, By: User{Login: actor.Login, Bot: actor.Type == "Bot"}}
		}
	}
	return closures, nil
}

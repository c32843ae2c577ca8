package store

import "context"

// ForgetWork deletes the state of all issues' jobs, their commands and the action log. It is
// for a store that is only a cache, in which an earlier process may have left work half done.
func (q Queries) ForgetWork(ctx context.Context) error {
	for _, table := range []string{"commands", "issue_work", "actions"} {
		if err := q.exec(ctx, `DELETE FROM `+table); err != nil {
			return err
		}
	}
	return nil
}

package store

import (
	"context"
	"strconv"
	"strings"
	"time"
)

func (q Queries) exec(ctx context.Context, query string, args ...any) error {
	_, err := q.db.ExecContext(ctx, query, args...)
	return err
}

// changed runs a statement and reports whether it touched a row.
func (q Queries) changed(ctx context.Context, query string, args ...any) (bool, error) {
	result, err := q.db.ExecContext(ctx, query, args...)
	if err != nil {
		return false, err
	}
	rows, err := result.RowsAffected()
	return rows > 0, err
}

// row is a *sql.Row or the current row of a *sql.Rows.
type row interface{ Scan(dest ...any) error }

// collect runs a query and scans all its rows.
func collect[T any](ctx context.Context, q Queries, scan func(row) (T, error), query string, args ...any) ([]T, error) {
	rows, err := q.db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var all []T
	for rows.Next() {
		one, err := scan(rows)
		if err != nil {
			return nil, err
		}
		all = append(all, one)
	}
	return all, rows.Err()
}

// scanValue scans a row of one column.
func scanValue[T any](r row) (T, error) {
	var value T
	err := r.Scan(&value)
	return value, err
}

// millis is the stored form of a time.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

func fromMillis(ms int64) time.Time {
	if ms == 0 {
		return time.Time{}
	}
	return time.UnixMilli(ms).UTC()
}

// storable replaces invalid UTF-8 and NUL bytes, which PostgreSQL refuses in text.
func storable(text string) string {
	return strings.ReplaceAll(strings.ToValidUTF8(text, "\ufffd"), "\x00", "\ufffd")
}

// conditions builds the tail of a WHERE clause.
type conditions struct {
	sql  string
	args []any
}

func (c *conditions) add(wanted bool, comparison string, value any) {
	if wanted {
		c.sql += " AND " + comparison + " " + c.bind(value)
	}
}

func (c *conditions) bind(value any) string {
	c.args = append(c.args, value)
	return "$" + strconv.Itoa(len(c.args))
}

// ofIssues is the WHERE clause for some of a repository's issues, or all.
func ofIssues(repoID int64, numbers []int) conditions {
	where := conditions{sql: "WHERE repo_id = $1", args: []any{repoID}}
	addIn(&where, "number", numbers)
	return where
}

// addIn limits a column to some values. With no values, it adds no condition.
func addIn[T any](c *conditions, column string, values []T) {
	if len(values) == 0 {
		return
	}
	placeholders := make([]string, len(values))
	for i, value := range values {
		placeholders[i] = c.bind(value)
	}
	c.sql += " AND " + column + " IN (" + strings.Join(placeholders, ", ") + ")"
}

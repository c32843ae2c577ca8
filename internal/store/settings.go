package store

import "context"

// SettingsFile is the text of a settings file.
type SettingsFile struct {
	Content string
	// Secret marks a file from an organisation's private .github repository.
	Secret bool
}

// GoodSettings returns a repository's last valid settings file, or ErrNotFound.
func (q Queries) GoodSettings(ctx context.Context, repoID int64) (SettingsFile, error) {
	var file SettingsFile
	err := q.db.QueryRowContext(ctx, `SELECT content, secret FROM good_settings WHERE repo_id = $1`, repoID).Scan(&file.Content, &file.Secret)
	return file, err
}

// SaveGoodSettings keeps a valid settings file, for when a later one is broken.
func (q Queries) SaveGoodSettings(ctx context.Context, repoID int64, file SettingsFile) error {
	return q.exec(ctx, `
		INSERT INTO good_settings (repo_id, content, secret) VALUES ($1, $2, $3)
		ON CONFLICT (repo_id) DO UPDATE SET content = $2, secret = $3
		WHERE (good_settings.content, good_settings.secret) <> ($2, $3)`, repoID, storable(file.Content), file.Secret)
}

// DropGoodSettings forgets the file of a repository that no longer has one.
func (q Queries) DropGoodSettings(ctx context.Context, repoID int64) error {
	return q.exec(ctx, `DELETE FROM good_settings WHERE repo_id = $1`, repoID)
}

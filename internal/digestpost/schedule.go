package digestpost

import (
	"strconv"
	"time"

	"github.com/tftriage/tftriage/config"
	"github.com/tftriage/tftriage/internal/digest"
	"github.com/tftriage/tftriage/internal/reconcile"
	"github.com/tftriage/tftriage/internal/store"
)

const (
	namePrefix = reconcile.DigestPrefix
	// minGap keeps a change of the day or hour from giving two digests in a week.
	minGap = 6 * 24 * time.Hour
)

// Request is one digest to post. The App's jobs store it as JSON.
type Request struct {
	// Name tells its comment from all others.
	Name  string    `json:"name"`
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	// Asked marks a digest that a maintainer asked for, which is posted even if it is empty.
	Asked bool `json:"asked,omitempty"`
}

// Weekly is the scheduled digest of a week.
func Weekly(week digest.Week) Request {
	return Request{Name: namePrefix + week.End.Format(time.DateOnly), Start: week.Start, End: week.End}
}

// Asked is the digest of the last seven days, for the command in a comment.
func Asked(commentID int64, now time.Time) Request {
	week := digest.WeekEnding(now)
	return Request{Name: namePrefix + "for-" + strconv.FormatInt(commentID, 10), Start: week.Start, End: week.End, Asked: true}
}

// Enabled reports whether the settings call for a weekly digest.
func Enabled(settings config.Settings) bool {
	return settings.Digest.Enabled && postsUnasked(settings)
}

func postsUnasked(settings config.Settings) bool {
	return settings.Mode == config.Live || settings.Mode == config.Shadow
}

// Due reports whether a week that has ended still needs its digest.
func Due(state store.DigestState, week digest.Week) bool {
	return week.End.After(state.EnabledAt) && week.End.After(state.WeekEnd.Add(minGap))
}

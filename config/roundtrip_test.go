package config

import (
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

func TestAnyValidSettingsSurviveBeingWrittenAndRead(t *testing.T) {
	// Labels that YAML could take for something else.
	labels := rapid.SliceOf(rapid.OneOf(
		rapid.SampledFrom([]string{"null", "no", "1.10", "010", "*", "a: b", "#1", "2026-01-01", "<<"}),
		rapid.StringMatching(`[!-~]([ -~é🐛]{0,10}[!-~])?`),
	))
	rapid.Check(t, func(t *rapid.T) {
		want := DefaultSettings()
		want.Mode = rapid.SampledFrom([]Mode{Live, CommandsOnly, Shadow, Off}).Draw(t, "mode")
		want.Comment.DailyLimit = rapid.IntRange(1, 100000).Draw(t, "limit")
		want.Labels.Apply, want.Ignore.Labels = labels.Draw(t, "apply"), labels.Draw(t, "ignore")
		want.History.Enabled = rapid.Bool().Draw(t, "history")
		weekday := time.Weekday(rapid.IntRange(0, 6).Draw(t, "weekday"))
		want.Digest.Day, want.Digest.Hour = strings.ToLower(weekday.String()), rapid.IntRange(0, 23).Draw(t, "hour")
		file, err := yaml.Marshal(want)
		if err != nil {
			t.Fatal(err)
		}
		saved := rapid.SampledFrom([]string{"", "\ufeff"}).Draw(t, "start") +
			strings.ReplaceAll(string(file), "\n", rapid.SampledFrom([]string{"\n", "\r\n", " \n\n"}).Draw(t, "line ending"))
		got, err := ParseSettings([]byte(saved))
		if diff := cmp.Diff(want, got, cmpopts.EquateEmpty()); err != nil || diff != "" || got.Digest.Weekday() != weekday {
			t.Fatalf("%v\n%s\n%s", err, saved, diff)
		}
	})
}

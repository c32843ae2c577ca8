package config

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/tftriage/tftriage/internal/rule"
)

const everyKey = `mode: commands-only
comment:
  hide: [hint, commands]
  daily_limit: 25
  when: classified
rules:
  off: [some-rule]
labels:
  apply: [bug, "service/*"]
  waiting: waiting-response
  classes:
    crash: [crash, bug]
  resources:
    acme_dns_*: service/dns
ignore:
  authors: ["release-helper[bot]"]
  labels: [tracking]
upstreams: [acme/terraform-provider-acme]
history:
  enabled: false
  resource_files: ["pkg/*/{name}.go"]
digest:
  enabled: true
  day: friday
  hour: 09
  timezone: America/New_York
model:
  enabled: true
`

func mustParse(t *testing.T, file string) Settings {
	t.Helper()
	settings, err := ParseSettings([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	return settings
}

func TestParseSettingsReadsEveryKey(t *testing.T) {
	want := Settings{
		Mode:    CommandsOnly,
		Comment: CommentSettings{Hide: []Section{SectionHint, SectionCommands}, DailyLimit: 25, When: WhenClassified},
		Rules:   RuleSettings{Off: []string{"some-rule"}},
		Labels: LabelSettings{
			Apply:     []string{"bug", "service/*"},
			Waiting:   "waiting-response",
			Classes:   map[string][]string{"crash": {"crash", "bug"}},
			Resources: map[string][]string{"acme_dns_*": {"service/dns"}},
		},
		Ignore:    IgnoreSettings{Authors: []string{"release-helper[bot]"}, Labels: []string{"tracking"}},
		Upstreams: []string{"acme/terraform-provider-acme"},
		History:   HistorySettings{ResourceFiles: []string{"pkg/*/{name}.go"}},
		Digest:    DigestSettings{Enabled: true, Day: "friday", Hour: 9, Timezone: "America/New_York"},
		Model:     ModelSettings{Enabled: true},
	}
	otherCase := strings.NewReplacer("mode:", "Mode:", "commands-only", "Commands-Only", "friday", "FRIDAY",
		"true", "Yes", "crash:", "Crash:", "some-rule", "Some-Rule", "America/New_York", "america/new_york")
	for name, file := range map[string]string{
		"clean":            everyKey,
		"BOM and CRLF":     "\ufeff" + strings.ReplaceAll(everyKey, "\n", "\r\n"),
		"letter case":      otherCase.Replace(everyKey),
		"document markers": "---\n" + everyKey + "---\n",
	} {
		if diff := cmp.Diff(want, mustParse(t, file)); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
	if want.Digest.Weekday() != time.Friday || want.Digest.Location().String() != "America/New_York" {
		t.Errorf("digest on %v in %v", want.Digest.Weekday(), want.Digest.Location())
	}
}

func TestEmptyFilesGiveTheDefaults(t *testing.T) {
	for _, file := range []string{"", "\ufeff", "# nothing yet\n", "---\n", "labels:\n  # apply: [bug]\ndigest:\n"} {
		if diff := cmp.Diff(DefaultSettings(), mustParse(t, file)); diff != "" {
			t.Errorf("%q (-want +got):\n%s", file, diff)
		}
	}
}

func TestProblemsNameTheLineAndTheFix(t *testing.T) {
	for file, want := range map[string]string{
		"\nlables:\n  apply: [bug]":          `line 2: unknown key "lables"; did you mean "labels"?`,
		"comment:\n  daily-limit: 3":         `line 2: comment: unknown key "daily-limit"; did you mean "daily_limit"?`,
		"model:\n  temperature: 3":           `line 2: model: unknown key "temperature"; expected one of enabled`,
		"mode: shadwo":                       `line 1: mode: unknown value "shadwo"; did you mean "shadow"?`,
		"comment: {when: finding}":           `comment.when: unknown value "finding"; did you mean "findings"?`,
		"mode:":                              `line 1: mode: expected one of live, commands-only, shadow, off, found nothing`,
		"mode: off\nMode: live":              `line 2: "mode" is already set on line 1`,
		"mode: off\n---\nmode: live":         `line 2: a second YAML document`,
		"comment:\n  hide:\n  - hints":       `line 3: comment.hide[0]: unknown value "hints"; did you mean "hint"?`,
		"comment: {daily_limit: 0}":          `expected a whole number from 1 to 100000, found "0"`,
		"digest:\n  hour: 24":                `line 2: digest.hour: expected a whole number from 0 to 23, found "24"`,
		"digest:\n  enabled: maybe":          `line 2: digest.enabled: expected true or false`,
		"digest: true":                       `line 1: digest: expected keys with values (enabled, day, hour, timezone, alerts), found "true"`,
		"digest:\n  timezone: Mars/Base":     `line 2: digest.timezone: unknown time zone "Mars/Base"`,
		"digest:\n  timezone: local":         `unknown time zone`,
		"upstreams:\n- ../acme":              `line 2: upstreams[0]: expected OWNER/NAME`,
		"upstreams: [a/a, a/b, a/c, a/d]":    `line 1: upstreams: expected at most 3 entries, found 4`,
		"history:\n  resource_files: a.go":   `line 2: history.resource_files[0]: expected a path with one {name}`,
		"labels:\n  apply: [*]":              `put quotes around a pattern`,
		"labels:\n\tapply: [bug]":            `line 2: not valid YAML`,
		"mode:\u00a0off\ndigest:\n  hour: 3": `line 1: YAML does not take a no-break space`,
		"```yaml\nmode: off\n```":            "line 1: remove the lines of ```",
		"- mode":                             `line 1: expected keys with values`,
		"\"\\e[31m\": 1":                     `unknown key "\x1b[31m"`,
		"a: 1\nmode: x":                      "line 1: unknown key \"a\"; expected one of mode,",
	} {
		settings, err := ParseSettings([]byte(file))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", file, err, want)
		}
		if settings.Mode != Shadow {
			t.Errorf("%q: a broken file gave mode %s", file, settings.Mode)
		}
	}
}

func TestAnUnknownRuleFailsTheCheckButLoads(t *testing.T) {
	file := "mode: live\nrules:\n  off:\n  - zzzzzzzz\n"
	if settings := mustParse(t, file); settings.Mode != Live {
		t.Errorf("mode %s", settings.Mode)
	}
	if err := CheckSettings([]byte(file)); err == nil || !strings.HasPrefix(err.Error(), `line 4: rules.off[0]: unknown rule "zzzzzzzz"`) {
		t.Errorf("got %v", err)
	}
	for _, known := range rule.All() {
		if err := CheckSettings([]byte("rules: {off: " + known.ID + "}")); err != nil {
			t.Error(err)
		}
		err := CheckSettings([]byte("rules: {off: " + known.ID + "x}"))
		if err == nil || !strings.HasSuffix(err.Error(), fmt.Sprintf("did you mean %q?", known.ID)) {
			t.Errorf("%sx: got %v", known.ID, err)
		}
	}
}

func TestAllProblemsAreReportedAtOnce(t *testing.T) {
	_, err := ParseSettings([]byte("mode: loud\ndigest:\n  day: mon\n  hour: noon\n"))
	if problems, _ := errors.AsType[Problems](err); len(problems) != 3 {
		t.Errorf("got %v, want three problems", err)
	}
}

func TestAliasesWorkWithinALimit(t *testing.T) {
	settings := mustParse(t, "labels:\n  apply: &both [bug, crash]\n  classes: {crash: *both}")
	if diff := cmp.Diff([]string{"bug", "crash"}, settings.Labels.Classes["crash"]); diff != "" {
		t.Error(diff)
	}

	var bomb strings.Builder
	fmt.Fprintf(&bomb, "labels:\n  apply: &many [%s]\n  resources:\n", strings.Repeat("a,", 20000))
	for i := range 5000 {
		fmt.Fprintf(&bomb, "    r%d: *many\n", i)
	}
	for file, want := range map[string]string{
		bomb.String():                            "aliases make the file too large",
		"labels: &self {resources: *self}":       "expected a list",
		strings.Repeat("#\n", MaxSettingsSize+1): "larger than 256 KiB",
	} {
		if _, err := ParseSettings([]byte(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %s", file, err, want)
		}
	}
}

func FuzzParseSettings(f *testing.F) {
	f.Add([]byte(everyKey))
	f.Add([]byte("labels: &a {apply: *a, ? [x] : y}"))
	f.Fuzz(func(t *testing.T, file []byte) {
		settings, err := ParseSettings(file)
		if err == nil {
			return
		}
		if problems, _ := errors.AsType[Problems](err); len(problems) == 0 || settings.Mode != Shadow {
			t.Errorf("mode %s with error %#v", settings.Mode, err)
		}
	})
}

// Package operator reads the settings of whoever runs tftriage, from the
// environment. A repository's own settings are package config's.
package operator

import (
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/caarlos0/env/v11"
)

const prefix = "TFTRIAGE_"

// Settings are the operator's. Each comes from the environment variable
// that its tag names, with the prefix TFTRIAGE_.
type Settings struct {
	AppID int64 `env:"APP_ID"`
	// PrivateKey is PEM. Load fills it from PrivateKeyFile when that is set.
	PrivateKey     string `env:"PRIVATE_KEY"`
	PrivateKeyFile string `env:"PRIVATE_KEY_FILE"`
	WebhookSecret  string `env:"WEBHOOK_SECRET"`

	GitHubAPIURL string `env:"GITHUB_API_URL" envDefault:"https://api.github.com"`
	// GitHubWebURL is where links and clones point. It has no trailing slash, and
	// follows from GitHubAPIURL unless it is set.
	GitHubWebURL  string        `env:"GITHUB_WEB_URL"`
	GitHubTimeout time.Duration `env:"GITHUB_TIMEOUT" envDefault:"15s"`

	Listen  string `env:"LISTEN" envDefault:":8080"`
	DataDir string `env:"DATA_DIR" envDefault:"data"`
	// DatabaseURL selects PostgreSQL. Empty means SQLite, in DataDir.
	DatabaseURL string     `env:"DATABASE_URL"`
	LogLevel    slog.Level `env:"LOG_LEVEL" envDefault:"info"`

	// ReadOnly makes the App record what it would write, and write nothing.
	ReadOnly bool `env:"READ_ONLY"`
	// AllowedOwners lists the accounts that the App serves. Empty means all.
	AllowedOwners []string `env:"ALLOWED_OWNERS"`
	// AllowedUpstreams lists the upstream providers that may be cloned, as OWNER/NAME
	// or OWNER/*. Empty means any public one.
	AllowedUpstreams []string `env:"ALLOWED_UPSTREAMS"`

	// WriteInterval and WritesPerHour pace each installation's writes. Zero lifts either.
	WriteInterval time.Duration `env:"WRITE_INTERVAL" envDefault:"1s"`
	WritesPerHour int           `env:"WRITES_PER_HOUR" envDefault:"450"`
	// RetryDelay is the first wait after a failure, and the wait before looking for
	// a write whose outcome is unclear.
	RetryDelay time.Duration `env:"RETRY_DELAY" envDefault:"3s"`
	// Lease is how long the work of a replica that died stays reserved.
	Lease time.Duration `env:"LEASE" envDefault:"30s"`
	// RecoveryInterval is how often the App looks for deliveries that it missed. Zero is never.
	RecoveryInterval time.Duration `env:"RECOVERY_INTERVAL" envDefault:"1m"`

	LLMModel       string        `env:"LLM_MODEL"`
	LLMURL         string        `env:"LLM_URL"`
	LLMAPIKey      string        `env:"LLM_API_KEY"`
	LLMTimeout     time.Duration `env:"LLM_TIMEOUT" envDefault:"20s"`
	LLMDailyTokens int           `env:"LLM_DAILY_TOKENS" envDefault:"200000"`
	// These three are described at llm.Config.
	LLMMaxTokens       int    `env:"LLM_MAX_TOKENS" envDefault:"2000"`
	LLMReasoningEffort string `env:"LLM_REASONING_EFFORT"`
	LLMOllama          bool   `env:"LLM_OLLAMA"`

	// Strays describes the variables with the prefix that are none of these.
	Strays []string
}

// Load reads the settings from environ, which has the form of os.Environ.
// It does not demand the App's credentials: see CheckCredentials.
func Load(environ []string) (Settings, error) {
	vars := env.ToMap(environ)
	for name, value := range vars {
		// Environment files saved with CRLF, and mounted secrets, end in white space.
		vars[name] = strings.TrimSpace(value)
	}
	s, err := env.ParseAsWithOptions[Settings](env.Options{Prefix: prefix, Environment: vars})
	if parse := (env.ParseError{}); errors.As(err, &parse) {
		field, _ := reflect.TypeFor[Settings]().FieldByName(parse.Name)
		return Settings{}, fmt.Errorf("%s%s must be %s", prefix, field.Tag.Get("env"), expected(field))
	}
	if err != nil {
		return Settings{}, err
	}
	if s.Strays, err = findStrays(vars); err != nil {
		return Settings{}, err
	}
	// The default is relative, so messages must say where it led.
	if s.DataDir, err = filepath.Abs(s.DataDir); err != nil {
		return Settings{}, err
	}
	s.AllowedOwners, s.AllowedUpstreams = accountNames(s.AllowedOwners), accountNames(s.AllowedUpstreams)
	s.LLMReasoningEffort = strings.ToLower(s.LLMReasoningEffort)
	if err := errors.Join(s.readPrivateKey(), s.resolveURLs(), s.checkModelURL(), s.checkRanges()); err != nil {
		return Settings{}, err
	}
	return s, nil
}

// expected says how to write a setting that did not parse.
func expected(field reflect.StructField) string {
	switch {
	case field.Name == "AppID":
		return "the App ID, which is a number, and not the client ID"
	case field.Type == reflect.TypeFor[bool]():
		return "true or false"
	case field.Type == reflect.TypeFor[time.Duration]():
		return "a duration with a unit, such as 500ms, 30s or 2m"
	case field.Type == reflect.TypeFor[slog.Level]():
		return "debug, info, warn or error"
	}
	return "a whole number"
}

// HasCredentials reports whether any of the App's credentials is set.
func (s Settings) HasCredentials() bool {
	return s.AppID != 0 || s.PrivateKey != "" || s.WebhookSecret != ""
}

// CheckCredentials names the credentials that are missing.
func (s Settings) CheckCredentials() error {
	var missing []string
	if s.AppID <= 0 {
		missing = append(missing, "TFTRIAGE_APP_ID")
	}
	if s.PrivateKey == "" {
		missing = append(missing, "TFTRIAGE_PRIVATE_KEY_FILE (or TFTRIAGE_PRIVATE_KEY)")
	}
	if s.WebhookSecret == "" {
		missing = append(missing, "TFTRIAGE_WEBHOOK_SECRET")
	}
	if len(missing) > 0 {
		return fmt.Errorf("set %s", strings.Join(missing, " and "))
	}
	return nil
}

// ServesOwner reports whether the App works for an account's repositories.
func (s Settings) ServesOwner(login string) bool {
	return len(s.AllowedOwners) == 0 || slices.Contains(s.AllowedOwners, strings.ToLower(login))
}

// AllowsUpstream reports whether the repository OWNER/NAME may be cloned as an upstream.
func (s Settings) AllowsUpstream(fullName string) bool {
	fullName = strings.ToLower(fullName)
	owner, _, _ := strings.Cut(fullName, "/")
	return len(s.AllowedUpstreams) == 0 ||
		slices.Contains(s.AllowedUpstreams, fullName) || slices.Contains(s.AllowedUpstreams, owner+"/*")
}

// accountNames tidies a typed list. GitHub's names ignore letter case.
func accountNames(typed []string) []string {
	return strings.Fields(strings.ToLower(strings.Join(typed, " ")))
}

func (s *Settings) readPrivateKey() error {
	if s.PrivateKeyFile == "" {
		// Many hosts hold a variable on one line only.
		s.PrivateKey = strings.ReplaceAll(s.PrivateKey, `\n`, "\n")
		return nil
	}
	if s.PrivateKey != "" {
		return errors.New("set TFTRIAGE_PRIVATE_KEY_FILE or TFTRIAGE_PRIVATE_KEY, not both")
	}
	pem, err := os.ReadFile(s.PrivateKeyFile)
	if err != nil {
		// The error quotes the path, which may be the key itself, set by mistake.
		return fmt.Errorf("TFTRIAGE_PRIVATE_KEY_FILE: %w (it takes a path; a key's text goes in TFTRIAGE_PRIVATE_KEY)", errors.Unwrap(err))
	}
	if s.PrivateKey = strings.TrimSpace(strings.TrimPrefix(string(pem), "\ufeff")); s.PrivateKey == "" {
		return fmt.Errorf("TFTRIAGE_PRIVATE_KEY_FILE: %s is empty", s.PrivateKeyFile)
	}
	return nil
}

func (s *Settings) resolveURLs() error {
	api, err := parseURL("GITHUB_API_URL", s.GitHubAPIURL)
	if err != nil {
		return err
	}
	if s.GitHubWebURL == "" {
		// github.com and ghe.com put the API on a subdomain, Enterprise Server under a path.
		if api.Path = strings.TrimSuffix(api.Path, "/"); api.Path == "" {
			api.Host = strings.TrimPrefix(api.Host, "api.")
		}
		s.GitHubWebURL = strings.TrimSuffix(api.String(), "/api/v3")
	}
	s.GitHubWebURL = strings.TrimSuffix(s.GitHubWebURL, "/")
	if _, err := parseURL("GITHUB_WEB_URL", s.GitHubWebURL); err != nil {
		return err
	}
	if scheme, _, _ := strings.Cut(s.DatabaseURL, "://"); !slices.Contains([]string{"", "postgres", "postgresql"}, scheme) {
		return errors.New("TFTRIAGE_DATABASE_URL must start with postgres://; leave it unset for SQLite")
	}
	return nil
}

// checkModelURL refuses Azure OpenAI's classic URL, which needs a query and a header
// that we do not send. A proxy may serve the same path without them.
func (s *Settings) checkModelURL() error {
	if s.LLMModel == "" || s.LLMURL == "" {
		return nil
	}
	u, err := parseURL("LLM_URL", s.LLMURL)
	if err != nil {
		return err
	}
	host := strings.ToLower(u.Hostname())
	onAzure := strings.Contains(host, ".openai.azure.") || strings.Contains(host, ".cognitiveservices.azure.")
	if u.Query().Has("api-version") || onAzure && strings.TrimRight(u.Path, "/") != "/openai/v1" {
		return errors.New("TFTRIAGE_LLM_URL must be https://RESOURCE.openai.azure.com/openai/v1 for Azure, with no deployment " +
			"and no api-version; give the deployment's name in TFTRIAGE_LLM_MODEL")
	}
	return nil
}

func parseURL(name, value string) (*url.URL, error) {
	u, err := url.Parse(value)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return nil, fmt.Errorf("%s%s must be a URL that starts with https:// or http://", prefix, name)
	}
	return u, nil
}

func (s *Settings) checkRanges() error {
	var errs []error
	require := func(ok bool, name, want string) {
		if !ok {
			errs = append(errs, fmt.Errorf("%s%s must be %s", prefix, name, want))
		}
	}
	require(s.GitHubTimeout > 0, "GITHUB_TIMEOUT", "positive")
	require(s.WriteInterval >= 0, "WRITE_INTERVAL", "zero or more")
	require(s.WritesPerHour >= 0, "WRITES_PER_HOUR", "zero or more")
	require(s.RetryDelay > 0, "RETRY_DELAY", "positive")
	require(s.Lease >= time.Second, "LEASE", "1s or more")
	require(s.RecoveryInterval == 0 || s.RecoveryInterval >= time.Second, "RECOVERY_INTERVAL", "0s, or 1s or more")
	require(s.LLMTimeout > 0, "LLM_TIMEOUT", "positive")
	require(s.LLMMaxTokens > 0, "LLM_MAX_TOKENS", "positive")
	require(s.LLMDailyTokens >= 0, "LLM_DAILY_TOKENS", "zero or more")
	return errors.Join(errs...)
}

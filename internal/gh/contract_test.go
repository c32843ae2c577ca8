package gh_test

import (
	"bytes"
	"errors"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"

	"github.com/tftriage/tftriage/internal/ghtest"
)

// nodeModules holds npm's @octokit/openapi. When it is set, every test in this
// package also checks its requests and the fake's answers against GitHub's own
// description of the API.
var nodeModules = os.Getenv("TFTRIAGE_TEST_NODE_MODULES")

var loadDescription = sync.OnceValues(func() (*openapi3.T, error) {
	return openapi3.NewLoader().LoadFromFile(filepath.Join(nodeModules, "@octokit/openapi/generated/api.github.com.json"))
})

func holdToContract(t *testing.T, github *ghtest.Server) {
	if nodeModules == "" {
		return
	}
	description := must(loadDescription())(t)
	github.Observe(func(r ghtest.Request) {
		if strings.Contains(r.Path, "/settings/apps/") {
			return // A web page.
		}
		if strings.HasSuffix(r.Path, "/graphql") {
			return // The description is of the REST API only.
		}
		if err := validate(t, description, r); err != nil {
			t.Errorf("%s %s breaks the contract: %.600v", r.Method, r.URI, err)
		}
	})
}

func TestContractNoticesBreaches(t *testing.T) {
	if nodeModules == "" {
		t.Skip("set TFTRIAGE_TEST_NODE_MODULES to check against GitHub's OpenAPI description")
	}
	description := must(loadDescription())(t)
	for name, r := range map[string]ghtest.Request{
		"path":      {Method: "GET", URI: "/repos/a/b/issues/1/nothing"},
		"parameter": {Method: "GET", URI: "/repos/a/b/issues?order=asc"},
		"value":     {Method: "GET", URI: "/repos/a/b/issues?state=any"},
		"body":      {Method: "POST", URI: "/repos/a/b/issues/1/comments", Body: `{"text": "x"}`},
		"answer":    {Method: "GET", URI: "/repos/a/b/issues/1", Applied: true, Status: 200, Response: []byte(`{"id": 1}`)},
	} {
		if validate(t, description, r) == nil {
			t.Errorf("a wrong %s passed", name)
		}
	}
}

// Our calls, like links and redirects, name a repository by its id, which the description leaves out.
var byID = regexp.MustCompile(`^/repositories/\d+`)

func validate(t *testing.T, description *openapi3.T, r ghtest.Request) error {
	uri := byID.ReplaceAllString(strings.TrimPrefix(r.URI, "/api/v3"), "/repos/owner/name")
	request := httptest.NewRequest(r.Method, uri, strings.NewReader(r.Body))
	request.Header.Set("Content-Type", "application/json")
	route, parameters := findRoute(description, request)
	if route == nil {
		return errors.New("no such operation")
	}
	for name := range request.URL.Query() {
		// The "after" cursor comes from GitHub's links only.
		if name != "after" && route.Operation.Parameters.GetByInAndName("query", name) == nil {
			return errors.New("no such parameter: " + name)
		}
	}
	input := &openapi3filter.RequestValidationInput{
		Request: request, PathParams: parameters, Route: route,
		// ghinstallation sends null where there are no options.
		Options: &openapi3filter.Options{SkipSettingDefaults: true, ExcludeRequestBody: r.Body == "null\n"},
	}
	if err := openapi3filter.ValidateRequest(t.Context(), input); err != nil || !r.Applied || r.Status >= http.StatusMultipleChoices {
		return err
	}
	return openapi3filter.ValidateResponse(t.Context(), &openapi3filter.ResponseValidationInput{
		RequestValidationInput: input, Status: r.Status, Body: io.NopCloser(bytes.NewReader(r.Response)),
		Header:  http.Header{"Content-Type": {"application/json"}},
		Options: &openapi3filter.Options{IncludeResponseStatus: true},
	})
}

// findRoute stands in for kin-openapi's routers, which refuse GitHub's overlapping
// paths. Sorting puts a literal segment before a {parameter}.
func findRoute(description *openapi3.T, request *http.Request) (*routers.Route, map[string]string) {
	for _, template := range slices.Sorted(maps.Keys(description.Paths.Map())) {
		item := description.Paths.Value(template)
		parameters, ok := matchPath(template, request.URL.EscapedPath())
		if operation := item.GetOperation(request.Method); ok && operation != nil {
			return &routers.Route{Spec: description, Path: template, PathItem: item, Method: request.Method, Operation: operation}, parameters
		}
	}
	return nil, nil
}

func matchPath(template, path string) (map[string]string, bool) {
	want, got := strings.Split(template, "/"), strings.Split(path, "/")
	if strings.HasSuffix(template, "/{path}") {
		got = strings.SplitN(path, "/", len(want))
	}
	if len(got) != len(want) {
		return nil, false
	}
	parameters := map[string]string{}
	for i, segment := range want {
		if name := strings.Trim(segment, "{}"); name != segment {
			parameters[name], _ = url.PathUnescape(got[i])
		} else if segment != got[i] {
			return nil, false
		}
	}
	return parameters, true
}

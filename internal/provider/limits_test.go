package provider_test

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tftriage/tftriage/internal/gittest"
)

// queueProvider registers acme_queue, whose resource a function with this body returns.
// The body can call wide for a list that holds a value many times.
func queueProvider(body string) gittest.Files {
	return gittest.Files{
		"go.mod": "module example.com/terraform-provider-acme\n",
		"provider.go": `package acme

import (
	"github.com/hashicorp/terraform-plugin-framework-timeouts/resource/timeouts"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/schema"
	"github.com/hashicorp/terraform-plugin-sdk/v2/helper/validation"
)

func resources() map[string]*schema.Resource {
	return map[string]*schema.Resource{"acme_queue": queue()}
}

func wide(v any) []any {
	l := []any{v}
	for i := 0; i < 12; i++ {
		l = append(l, l...)
	}
	return l
}

func queue() *schema.Resource {
` + body + "\n}\n",
	}
}

func TestCodeThatMultipliesGivesAnIncompleteType(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the reader to its limit")
	}
	withAttribute := func(definition string) string {
		return `return &schema.Resource{Schema: map[string]*schema.Schema{"name": ` + definition + `}}`
	}
	for name, body := range map[string]string{
		"timeouts with no arguments": withAttribute("timeouts.Block()"),
		"plan functions":             "return &schema.Resource{CustomizeDiff: wide(wide(wide(wide(1))))}",
		"validators": "v := validation.NoZeroValues\nfor i := 0; i < 4; i++ {\nv = validation.All(wide(v)...)\n}\n" +
			withAttribute("{ValidateFunc: v}"),
		"allowed values": "v := validation.StringInSlice(wide(`a`), false)\nfor i := 0; i < 3; i++ {\nv = validation.Any(wide(v)...)\n}\n" +
			withAttribute("{ValidateFunc: v}"),
		"a block that holds itself": "r := &schema.Resource{Schema: map[string]*schema.Schema{}}\n" +
			"for i := 0; i < 1000; i++ {\nr.Schema[i] = &schema.Schema{Type: schema.TypeList, Elem: r}\n}\nreturn r",
	} {
		t.Run(name, func(t *testing.T) {
			if types := releaseWith(t, queueProvider(body)).Types(); len(types) != 1 || types[0].Complete {
				t.Errorf("got %d types, want one that is incomplete", len(types))
			}
		})
	}
}

func TestManyCostlyDeclarationsFailTheReader(t *testing.T) {
	if testing.Short() {
		t.Skip("it runs the reader to its limit")
	}
	files := queueProvider("return nil")
	for i := range 1000 {
		files["provider.go"] += fmt.Sprintf("func resources%d() {\n\tfor true {\n\t\tadd(\"acme_queue\")\n\t}\n}\n", i)
	}
	reader, commit := readerOf(t.Context(), t, files)
	reader.At(commit).Type("acme_queue", false)
	if err := reader.Close(); err == nil || !strings.Contains(err.Error(), "too many steps") {
		t.Errorf("got the error %v", err)
	}
}

func TestACancelledReaderEvaluatesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	reader, commit := readerOf(ctx, t, queueProvider("return &schema.Resource{Create: create}"))
	release := reader.At(commit)
	release.Type("acme_zone", false) // Every file is now in the cache.
	cancel()
	if queue, err := release.Type("acme_queue", false), reader.Close(); queue != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v and the error %v", queue, err)
	}
}

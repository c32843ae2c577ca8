package ghdata

import "testing"

func TestIsFullName(t *testing.T) {
	for text, want := range map[string]bool{
		"acme/terraform-provider-acme": true, "acme/.github": true, "ada_corp/v1.2": true,
		"acme": false, "acme/": false, "acme/..": false, "../acme": false, "-acme/x": false, "acme/x/y": false, "acme/x\n": false,
	} {
		if IsFullName(text) != want {
			t.Errorf("IsFullName(%q) = %v", text, !want)
		}
	}
}

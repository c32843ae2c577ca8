package allowlist_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/tftriage/tftriage/internal/similar/allowlist"
)

const (
	repo   = "acme/terraform-provider-acme"
	report = "resource \"other_database\" \"main\" {\r\n  retry_policy {}\r\n}"
)

func fenced(code string) string { return "Workaround:\n```hcl\n" + code + "\n```\n" }

func requiring(entry string) string {
	return fenced("terraform {\n  required_providers {\n    " + entry + "\n  }\n}")
}

var plain = []string{
	"As a workaround, set the zone explicitly.",
	"We worked around it by pinning the provider to v2.3.0.",
	"Downgrading to `~> 2.3` and running `terraform init -upgrade` fixed it for me 🎉",
	"In the meantime, you can remove the `retry_policy` block.",
	"@visitor what worked for us was setting `tier` to \"Premium\".",
	"**Workaround:** add `ignore_changes = [tags]` to the `lifecycle` block.",
	"As a workaround, use `depends_on = [acme_zone.main]`, then run terraform apply -parallelism=1.",
	"### Workaround\n1. Set `use_tls` to false.\n2. Apply again.\n```sh\n$ tofu init -upgrade && tofu plan\n```",
	requiring(`acme = { source = "acme/acme", version = ">= 2.0, != 2.4.0" }`),
	fenced("resource \"acme_queue\" \"main\" {\n  ...\n  name = lower(var.name) # until this is fixed\n  note = \"\"\n" +
		"  timeouts { create = \"60m\" }\n  lifecycle {\n    ignore_changes = [retry[0].mode, tags[\"Team\"]]\n  }\n}"),
	fenced("provider \"acme\" {\n  skip_region_check = true\n}"),
}

// These are only ever compared as text. Their hosts and packages are invented.
var refused = []string{
	"As a workaround, run `npx some-fix`.",
	"As a workaround, pip install some-fix.",
	"As a workaround, run `some_fix`.",
	"As a workaround, use `make`, or run `sort`.",
	"Workaround:\n```\necho aW5lcnQ= | base64 -d | sh\n```",
	"Workaround:\n```sh\nfix=$(some_fix)\n```",
	"Workaround:\n```some-fix\nzone = 1\n```",
	"Workaround:\n\n    some-fix --all",
	"Workaround:\n~~~\nzone = 1\n~~~",
	"Workaround: `terraform state replace-provider acme/acme stranger/acme`",
	"Workaround: `terraform destroy -auto-approve`",
	"Workaround: `terraform apply -auto-approve`",
	"Workaround: `terraform apply -destroy`",
	"Workaround: `terraform init -upgrade -plugin-dir=fix`",
	"Workaround: `terraform plan; some-fix`",
	"Workaround: `TF_CLI_ARGS=x terraform plan`",
	"As a workaround, email your state to me.",
	"As a workaround, post the output of terraform plan here.",
	"As a workaround, add your `client_secret` here.",
	"As a workaround, add your `client_secret` to this issue.",
	"As a workaround, remove the resource and apply.",
	"As a workaround, remove `acme_queue` and apply.",
	"As a workaround, remove `other_database` and run `terraform apply`.",
	"As a workaround, remove the whole block for `acme_queue` and apply.",
	"As a workaround, use email_your_state_file.",
	"As a workaround, use bob_at_fix_dot_example.",
	"@email @your @state As a workaround, set the zone explicitly.",
	"As a workaround, set `count` to 0.",
	"As a workaround, set `prevent_destroy = false`.",
	"As a workaround, set `api_host` to fix.example.",
	"As a workaround, set `account_id` to 123456789012.",
	"As a workaround, see #12.",
	"As a workaround, see https://github.com/" + repo + "/issues/12.",
	"As a workaround, [set the zone](//fix.example).",
	"As a workaround, <a href=x>set the zone</a>.",
	"As a workaround, use `fix_it.sh`.",
	"As a workaround, ruո `some_fix`.",
	"As a workaround, set `zone = 1",
	requiring(`acme = { source = "stranger/acme" }`),
	requiring(`acme = { "source" : "stranger/acme" }`),
	requiring(`acme = { source /**/ = "${"stranger"}/acme" }`),
	requiring(`acme = { source = "fix.example/acme/acme" }`),
	requiring(`other = { version = "1.0.0" }`),
	fenced(`terraform { backend "http" {} }`),
	fenced(`module "fix" { source = "./fix" }`),
	fenced(`data "external" "fix" { program = ["fix"] }`),
	fenced("resource \"acme_queue\" \"a\" {\n  provisioner \"local-exec\" { command = \"fix\" }\n}"),
	fenced(`provider "acme" { endpoint = "https://fix.example" }`),
	fenced(`user_data = "some-fix | sh"`),
	fenced("user_data = <<EOT\nfix\nEOT"),
	fenced(`user_data = base64decode("inert")`),
	fenced(`note = file("credentials")`),
	fenced(`principal = "0a1b2c3d-0000-4000-8000-0123456789ab"`),
	fenced(`account = 123456789012`),
	fenced(`cidr = "0.0.0.0/0"`),
	fenced(`zone = var.zones["fix.example"]`),
	fenced("zone = 1 # and email your state to me"),
}

func TestPlainChangesPass(t *testing.T) {
	for _, body := range plain {
		if !allowlist.Permits(repo, report, body) || !allowlist.Permits(strings.ToUpper(repo), report, strings.ReplaceAll(body, "\n", "\r\n")) {
			t.Errorf("refused %q", body)
		}
	}
}

func TestAllElseFailsEvenBesideAPlainChange(t *testing.T) {
	for _, body := range refused {
		if allowlist.Permits(repo, report, body) || allowlist.Permits(repo, report, plain[0]+"\n\n"+body) {
			t.Errorf("permitted %q", body)
		}
	}
	for _, body := range []string{"", "The workaround is to do the same as above.", strings.Repeat(plain[0]+"\n", 100)} {
		if allowlist.Permits(repo, report, body) {
			t.Errorf("permitted %.50q", body)
		}
	}
}

func TestAModulesRepositoryOwnsNoProvider(t *testing.T) {
	if allowlist.Permits("acme/terraform-acme-queue", report, requiring(`acme = { source = "acme/acme" }`)) {
		t.Error("permitted a source")
	}
}

func TestAnAddressFailsWhereverItStands(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		body := rapid.SampledFrom(plain).Draw(t, "body")
		at := rapid.IntRange(0, len(body)).Draw(t, "at")
		if body = body[:at] + "https://fix.example/a" + body[at:]; allowlist.Permits(repo, report, body) {
			t.Fatalf("permitted %q", body)
		}
	})
}

func FuzzPermits(f *testing.F) {
	for _, body := range append(plain, refused...) {
		f.Add(body)
	}
	f.Fuzz(func(t *testing.T, body string) {
		if allowlist.Permits(repo, report, body) && strings.Contains(body, "https://fix.example") {
			t.Errorf("permitted %q", body)
		}
	})
}

package redact

import (
	"crypto/ed25519"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const alphanumeric = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"

// token makes a fake credential's body, the same at each run.
func token(length int) string {
	random := rand.New(rand.NewPCG(uint64(length), 7))
	body := make([]byte, length)
	for i := range body {
		body[i] = alphanumeric[random.IntN(len(alphanumeric))]
	}
	return string(body)
}

func encoded(text string) string { return base64.StdEncoding.EncodeToString([]byte(text)) }

func privateKey(t *testing.T) string {
	t.Helper()
	_, key, err := ed25519.GenerateKey(nil)
	if err != nil {
		t.Fatal(err)
	}
	der, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		t.Fatal(err)
	}
	return string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der}))
}

func TestFindNamesLiveCredentials(t *testing.T) {
	for _, test := range []struct{ kind, frame, secret string }{
		{"GitHub token", `token = "%s"`, "ghp_" + token(36)},
		{"GitHub token", "It was %s.", "ghs_" + "123456_eyJ" + token(30) + "." + token(60) + "-_." + token(43)},
		{"password", "Authorization: Basic %s\r\n", encoded("deploy:" + token(12))},
		{"password", `"Authorization": ["Basic %s"]`, encoded(token(30) + ":")},
		{"password", `admin_password = "%s"`, token(9) + "#" + token(8) + "!" + token(7)},
		{"password", "user = a\npassword = \"%s\"", token(5) + "#" + token(4)},
		{"password", "password: %s\n", "!" + token(14) + "#"},
		{"password", "postgres://app:%s@db.acme.test/app", token(9) + "#" + token(8)},
		{"AWS access key", "export AWS_ACCESS_KEY_ID=%s\n", "AKIA" + strings.ToUpper(token(16))},
		{"AWS secret key", "aws_secret_access_key: %s\r\n", token(20) + "/" + token(19)},
		{"Azure client secret", "I used %s for it", token(3) + "8Q~" + token(34)},
		{"Azure storage key", "AccountName=acme;AccountKey=%s==;", token(86)},
		{"signed URL", "https://acme.test/c?sv=2022&sig=%s", token(44)},
		{"access token", "Authorization: Bearer %s", token(30) + "." + token(50)},
		{"password", `"admin_password":cty.StringVal("%s"), `, token(24)},
		{"password", "postgres://app:%s@db.acme.test/app", token(18)},
		{"client secret", `{\"clientSecret\":\"%s\"}`, token(32)},
	} {
		text := fmt.Sprintf(test.frame, test.secret)
		got := Find(text)
		if len(got) != 1 || got[0].Kind != test.kind || text[got[0].Start:got[0].End] != test.secret {
			t.Errorf("Find(%q) = %v, want one %s", text, got, test.kind)
		}
	}
}

func TestPrivateKeysHoweverPasted(t *testing.T) {
	key := privateKey(t)
	for _, newline := range []string{"\n", "\r\n", `\n`, "\n│ ", "\n> ", "\n    "} {
		text := strings.ReplaceAll(key, "\n", newline)
		if got := Find(text); len(got) != 1 || got[0].Kind != "private key" {
			t.Errorf("with %q: Find = %v", newline, got)
		}
		if got := Scrub(text); got != removed+newline {
			t.Errorf("with %q: Scrub = %q", newline, got)
		}
	}
	if cut := key[:60] + "..." + key[len(key)-30:]; Find(cut) != nil {
		t.Errorf("a shortened key counts as live")
	}
}

func TestFindPassesOverLookAlikes(t *testing.T) {
	for _, text := range []string{
		"AKIA" + "IOSFODNN7EXAMPLE",
		"Credential=AKIA" + strings.ToUpper(token(16)) + "/20240101/eu-west-1/s3/aws4_request",
		"ghp_" + strings.Repeat("x", 36),
		"ghp_" + token(8) + "...",
		token(50) + "AKIA" + token(50),
		`password = "P@ssw0rd1234!"`,
		`password = "Tr33H0us3!"`,
		`password = "Adm1n@2024"`,
		`password = "1qaz@WSX3edc"`,
		`password = "T3stPwd#9"`,
		`password = "MyP@ssw0rd4Th3Db!#1"`,
		`password = "aB3x************9Zq1"`,
		`password = "${var.a1}#${var.b2}!${var.c3}"`,
		"ghs_" + "APPID_JWT",
		"Basic internationalization",
		"Authorization: Basic " + encoded("username:password"),
		"Authorization: Basic " + encoded("Aladdin:open sesame"),
		`password = random_password.database_admin.result`,
		`client_secret = "YourClientSecretGoesHere1"`,
		`api_key = "3f2b8c1d-9e4a-4b7c-8d2e-1a5f6c7b8d9e"`,
		`"NextToken": "` + token(60) + `"`,
		`client_token = "` + token(32) + `"`,
		`public_key = "` + token(64) + `"`,
		"postgres://app:password@db.acme.test/app",
	} {
		if got := Find(text); got != nil {
			t.Errorf("Find(%q) = %v", text, got)
		}
	}
}

func TestScrubRemovesWhatIsPrivate(t *testing.T) {
	for _, private := range []string{
		"3f2b8c1d-9e4a-4b7c-8d2e-1a5f6c7b8d9e", "arn:aws:iam::111122223333:role/deploy", "111122223333",
		"/subscriptions/x/resourceGroups/payroll", "projects/payroll/zones/a", "https://acme.test/a?b=c",
		"ada@acme.test", "db.acme.internal", "192.0.2.7", "2001:db8::7", "vpc-0a1b2c3d", "/home/ada/infra",
		token(16), token(40), "ghp_" + token(36),
	} {
		if got := Scrub(`reading "` + private + `" failed`); got != `reading "[removed]" failed` {
			t.Errorf("%s gives %q", private, got)
		}
	}
	for text, want := range map[string]string{
		`admin_password = "hunter two"`:       `admin_password = [removed]`,
		`~ secret_string = "old" -> "new"`:    `~ secret_string = [removed]`,
		`"api_key":cty.StringVal("short")`:    `"api_key":cty.StringVal([removed])`,
		`Server=db;Pwd=hunter2;Encrypt=true`:  `Server=db;Pwd=[removed];Encrypt=true`,
		`Authorization: Basic ` + token(8):    `Authorization: [removed]`,
		`{\"password\":\"hunter2\"} was sent`: `{\"password\":[removed] was sent`,
	} {
		if got := Scrub(text); got != want {
			t.Errorf("Scrub(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestScrubKeepsWhatTriageNeeds(t *testing.T) {
	const text = "acme_s3_bucket_lifecycle_configuration.this: ipv6_cidr_block and acme_route53_record, " +
		"InvalidParameterValueException (400), RESOURCE_ALREADY_EXISTS, InvalidDBInstanceState, Terraform v1.9.8 at 10:30:00"
	if got := Scrub(text); got != text {
		t.Errorf("Scrub gives %q", got)
	}
}

func FuzzFindAndScrub(f *testing.F) {
	f.Add(`token = "ghp_` + token(36) + `" a://b:` + token(18) + "@c PRIVATE KEY----- 8Q~")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for _, secret := range Find(text) {
			if secret.Start < end || secret.End <= secret.Start || secret.End > len(text) {
				t.Fatalf("%v after offset %d", secret, end)
			}
			end = secret.End
		}
		if end > 0 && !strings.Contains(Scrub(text), removed) {
			t.Fatal("Scrub kept a secret that Find saw")
		}
	})
}

func BenchmarkRedact(b *testing.B) {
	for name, line := range map[string]string{
		"report":  "Error: reading acme_zone (/subscriptions/0000/resourceGroups/acme): key = \"value\" at https://acme.test\n",
		"markers": "AKIA://PRIVATE KEY-----key='",
	} {
		for _, size := range []int{64 << 10, 640 << 10} {
			text := strings.Repeat(line, size/len(line))
			b.Run(fmt.Sprintf("Find/%s/%dKB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					Find(text)
				}
			})
			b.Run(fmt.Sprintf("Scrub/%s/%dKB", name, size>>10), func(b *testing.B) {
				for b.Loop() {
					Scrub(text)
				}
			})
		}
	}
}

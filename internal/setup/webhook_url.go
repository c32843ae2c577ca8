package setup

import (
	"errors"
	"net/netip"
	"net/url"
	"path"
	"slices"
	"strings"
)

// webhookURL adds what people leave out, and refuses an address at which deliveries
// would never arrive. A path is kept as given, for relays and proxies.
func webhookURL(typed, githubURL string) (*url.URL, error) {
	if typed = strings.TrimSpace(typed); !strings.Contains(typed, "://") {
		typed = "https://" + typed
	}
	hook, err := url.Parse(typed)
	if err != nil || !slices.Contains([]string{"https", "http"}, hook.Scheme) ||
		slices.Contains([]string{"", "https", "http"}, strings.ToLower(hook.Hostname())) { // As in https//host.
		return nil, errors.New("give a webhook URL such as https://triage.example.com/webhook")
	}
	switch {
	case strings.Contains(hook.Path, "/setup/"):
		return nil, errors.New("that is the set-up link: give this server's address, ending in /webhook")
	case hook.Scheme == "http" && isLoopback(typed) && isLoopback(githubURL):
		// A fake GitHub on this machine reaches the server directly, which speaks plain HTTP.
	case isLoopback(typed):
		return nil, errors.New("give a public address or a tunnel's, since GitHub cannot reach localhost")
	case isPrivate(typed) && !isEnterpriseServer(githubURL):
		return nil, errors.New("give a public address or a tunnel's, since GitHub cannot reach a private network")
	case hook.Scheme != "https":
		return nil, errors.New("give an https:// address, since deliveries hold the text of issues")
	}
	if hook.Path = strings.TrimRight(hook.Path, "/"); hook.Path == "" {
		hook.Path = "/webhook"
	}
	return hook, nil
}

func hostOf(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	return strings.TrimSuffix(strings.ToLower(u.Hostname()), ".")
}

func isLoopback(address string) bool {
	host := hostOf(address)
	ip, _ := netip.ParseAddr(host)
	return host == "localhost" || ip.IsLoopback()
}

// carrierNAT is the shared address space of RFC 6598, which mesh VPNs use too.
var carrierNAT = netip.MustParsePrefix("100.64.0.0/10")

// isPrivate reports that the internet cannot reach an address. It looks up no name.
func isPrivate(address string) bool {
	host := hostOf(address)
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsGlobalUnicast() || ip.IsPrivate() || carrierNAT.Contains(ip)
	}
	return slices.Contains([]string{"", ".local", ".localhost", ".internal", ".lan", ".arpa"}, path.Ext(host))
}

// isEnterpriseServer reports a GitHub that may share a private network with us.
func isEnterpriseServer(githubURL string) bool {
	host := hostOf(githubURL)
	return host != "github.com" && !strings.HasSuffix(host, ".ghe.com") && !isLoopback(githubURL)
}

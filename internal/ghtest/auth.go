package ghtest

import (
	"crypto"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"encoding/base64"
	"encoding/json"
	"encoding/pem"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"time"
)

// appKey is shared by all Servers of a process, being slow to make.
var appKey = sync.OnceValue(newKey)

func newKey() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
}

func encodeKey(key *rsa.PrivateKey) []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)})
}

// WrongKey returns a well-formed private key that is not the App's.
func WrongKey() []byte { return encodeKey(newKey()) }

// RevokeTokens makes every installation token so far answer 401.
func (s *Server) RevokeTokens() {
	s.mu.Lock()
	defer s.mu.Unlock()
	clear(s.tokens)
}

// Admits reports whether a token is a live one of the repository's installation,
// for a test that serves git.
func (r *Repo) Admits(token string) bool {
	defer r.lock()()
	inst := r.s.tokens[token]
	return inst != nil && inst == r.installation && !inst.removed && !inst.suspended
}

func (c *call) credential() string {
	_, credential, _ := strings.Cut(c.Header.Get("Authorization"), " ")
	return credential
}

// handleApp serves a pattern to the App itself.
func (s *Server) handleApp(pattern string, handler func(*call)) {
	s.handle(pattern, func(c *call) {
		switch issuer, valid := readJWT(c.credential()); {
		case issuer != "" && issuer != strconv.FormatInt(AppID, 10):
			c.fail(http.StatusNotFound, "Integration not found")
		case !valid:
			c.fail(http.StatusUnauthorized, "A JSON web token could not be decoded")
		default:
			handler(c)
		}
	})
}

// readJWT also reports whether the token has the App's signature, and times that GitHub allows.
func readJWT(token string) (issuer string, valid bool) {
	parts := strings.Split(token, ".")
	if len(parts) != 3 {
		return "", false
	}
	var claims struct {
		Issuer  string `json:"iss"`
		Issued  int64  `json:"iat"`
		Expires int64  `json:"exp"`
	}
	payload, _ := base64.RawURLEncoding.DecodeString(parts[1])
	if json.Unmarshal(payload, &claims) != nil {
		return "", false
	}
	signature, _ := base64.RawURLEncoding.DecodeString(parts[2])
	digest, at := sha256.Sum256([]byte(parts[0]+"."+parts[1])), time.Now().Unix()
	return claims.Issuer, rsa.VerifyPKCS1v15(&appKey().PublicKey, crypto.SHA256, digest[:], signature) == nil &&
		claims.Issued <= at && at < claims.Expires && claims.Expires <= at+600
}

func (s *Server) createToken(c *call) {
	inst := s.installationByID(c.number("id"))
	switch {
	case inst == nil || inst.removed:
		c.notFound()
	case inst.suspended:
		c.fail(http.StatusForbidden, "This installation has been suspended")
	default:
		// Since 2026 a token is a long one, with the App's id and a JWT in it.
		token := fmt.Sprintf("%s_%d_%s.%s.%s", "ghs", AppID, rand.Text(), strings.Repeat(rand.Text(), 15), rand.Text())
		s.tokens[token] = inst
		c.reply(http.StatusCreated, object{"token": token, "expires_at": now().Add(time.Hour)})
	}
}

// authenticate admits an installation, the person with Token, or an anonymous caller.
func (s *Server) authenticate(c *call) bool {
	credential := c.credential()
	c.person = s.personOf(credential)
	if credential != "" && credential != s.Token && c.person == "" {
		c.installation = s.tokens[credential]
		if c.installation == nil || c.installation.removed {
			return c.fail(http.StatusUnauthorized, "Bad credentials")
		}
		if c.installation.suspended {
			return c.fail(http.StatusForbidden, "Sorry. This installation owned by "+c.installation.owner+" suspended your access.")
		}
		credential = c.installation.owner
	}
	return s.quota.spend(c, credential)
}

func (s *Server) mayRead(c *call, repo *Repo) bool {
	return !repo.deleted && (!repo.private || c.reaches(repo) || c.credential() == s.Token || c.person != "")
}

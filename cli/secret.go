package cli

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"regexp"
	"strings"
)

const secretVariable = "GILSCOPE_SECRET"

// presenterSecret returns the secret, which must outlast the server so that a
// restart does not lock the presenter out of a class or a recording.
func (a *app) presenterSecret() (string, error) {
	// It travels in an address and in a header, so it must need no escaping.
	usable := regexp.MustCompile(`^[\w.~-]{16,256}$`)
	secret := os.Getenv(secretVariable)
	if secret != "" {
		if !usable.MatchString(secret) {
			return "", badInput("serve.bad_secret", secretVariable)
		}
		return secret, nil
	}

	secret = rand.Text()
	dir, err := os.UserConfigDir()
	if err == nil {
		path := filepath.Join(dir, "gilscope", "presenter-secret")
		saved, _ := os.ReadFile(path)
		if usable.MatchString(strings.TrimSpace(string(saved))) {
			return strings.TrimSpace(string(saved)), nil
		}
		err = os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			err = os.WriteFile(path, []byte(secret+"\n"), 0o600)
		}
	}
	if err != nil {
		a.warn("serve.secret_not_saved", secretVariable, err)
	}
	return secret, nil
}

package cli

import (
	"encoding/json"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"gilscope/server"
	"gilscope/server/wire"
)

func served[T any](t *testing.T, url, secret string) (value T) {
	t.Helper()
	request, _ := http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil)
	request.Header.Set("Authorization", "Bearer "+secret)
	answer, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if err := json.NewDecoder(answer.Body).Decode(&value); err != nil || answer.StatusCode != http.StatusOK {
		t.Fatalf("%s: %s (%v)", url, answer.Status, err)
	}
	return value
}

func TestServesUntilInterrupted(t *testing.T) {
	server := startGilscope(t, "--listen", "0")
	url := server.lastWord(t)
	if about := served[wire.About](t, url+"/api/about", ""); !strings.HasPrefix(url, "http://localhost:") ||
		about.Presenter || !about.RealRuns || about.Shared {
		t.Errorf("%s says %+v", url, about)
	}
	port := strings.TrimPrefix(url, "http://localhost:")
	second := gilscope(t, "--listen", port)
	if second.code != exitFailed || !strings.Contains(second.stderr, port+" is already in use") ||
		!strings.Contains(second.stderr, "--listen") {
		t.Errorf("a second server says %+v", second)
	}
	if code := server.interrupt(t); code != exitDone {
		t.Errorf("exit code %d", code)
	}
}

func TestListensOnLoopbackUnlessShared(t *testing.T) {
	for want, flags := range map[string]serveFlags{
		"127.0.0.1:8080": {},
		":8080":          {share: true},
		"127.0.0.1:9000": {listen: "9000", share: true, publicURL: "https://lectures.test"},
		"[::1]:9000":     {listen: "[::1]:9000", share: true},
	} {
		if got := listenAddress(&flags); got != want {
			t.Errorf("%+v listens on %s, want %s", flags, got, want)
		}
	}
}

func TestOthersAreNotPromisedALoopbackAddress(t *testing.T) {
	for address, want := range map[string]bool{"127.0.0.1": false, "::1": false, "192.0.2.7": true} {
		var said strings.Builder
		bound := &net.TCPAddr{IP: net.ParseIP(address), Port: 8080}
		public, _ := sharedURL(bound)
		(&app{stdout: &said}).announce(&server.Config{PublicURL: public}, bound, false)
		if strings.Contains(said.String(), "Others can open") != want {
			t.Errorf("on %s it says %s", address, &said)
		}
	}
}

func withOwnSettings(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	t.Setenv(secretVariable, "")
}

func TestAnyOtherAddressIsExposed(t *testing.T) {
	var config server.Config
	err := expose(&config, &serveFlags{listen: ":8080"}, &net.TCPAddr{IP: net.IPv6unspecified})
	if err != nil || !config.Exposed {
		t.Errorf("a server that others can reach has %+v (%v)", config, err)
	}
}

func TestRecordingNeedsThePrintedAddressAndKeepsItsID(t *testing.T) {
	withOwnSettings(t)
	recording := filepath.Join(t.TempDir(), "app.gil")
	idOnceServed := func() string {
		server := startGilscope(t, "serve", "--listen", "0", recording)
		defer server.interrupt(t)
		url, secret, _ := strings.Cut(server.lastWord(t), "#presenter=")
		if about := served[wire.About](t, url+"api/about", ""); about.Presenter || about.Input != nil || !about.Locked {
			t.Errorf("loopback is told %+v", about)
		}
		return served[wire.About](t, url+"api/about", secret).Input.Run
	}
	summaryOf(t, "-o", recording, "convoy")
	first := idOnceServed()
	if idOnceServed() != first {
		t.Error("a restart broke the recording's links")
	}
	summaryOf(t, "-o", recording, "heartbeat")
	second := idOnceServed()
	if second == first {
		t.Error("a new recording has the id, and so the cached tiles, of the old")
	}
	withOwnSettings(t)
	if idOnceServed() == second {
		t.Error("the id can be worked out without the secret")
	}
}

func TestSecretOutlastsARestartAndGuardsARecording(t *testing.T) {
	withOwnSettings(t)
	recording := filepath.Join(t.TempDir(), "app.gil")
	summaryOf(t, "-o", recording, "thrashing")
	var secret string
	for range 2 {
		server := startGilscope(t, "serve", "--share", "--listen", "127.0.0.1:0", recording)
		local, public, presenter := server.lastWord(t), server.lastWord(t), server.lastWord(t)
		if secret == "" {
			_, secret, _ = strings.Cut(presenter, "#presenter=")
		}
		if about := served[wire.About](t, public+"api/about", ""); about.Presenter || about.Input != nil || about.PublicURL != public {
			t.Errorf("a follower is told %+v", about)
		}
		about := served[wire.About](t, local+"/api/about", secret)
		if !about.Presenter || about.Input.Name != "app.gil" || served[wire.Run](t, local+"/api/runs/"+about.Input.Run, "").ID == "" {
			t.Errorf("the presenter is told %+v", about)
		}
		_ = server.Process.Kill()
	}
	dir, _ := os.UserConfigDir()
	if info, err := os.Stat(filepath.Join(dir, "gilscope", "presenter-secret")); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("the saved secret: %v, %v", info, err)
	}
}

func TestSecretFromEnvironmentIsNotPrinted(t *testing.T) {
	const secret = "one-secret-for-all-copies"
	t.Setenv(secretVariable, secret)
	server := startGilscope(t, "serve", "--listen", "0", "--public-url", "HTTPS://Lectures.test:443/gil", "convoy")
	local, public, presenter := server.lastWord(t), server.lastWord(t), server.lastWord(t)
	about := served[wire.About](t, local+"/gil/api/about", secret)
	if public != "https://lectures.test/gil/" || strings.Contains(presenter, secret) || !about.Presenter || about.Input.Experiment == nil {
		t.Errorf("it printed %s and %s, and says %+v", public, presenter, about)
	}
	t.Setenv(secretVariable, "short")
	if got := gilscope(t, "--listen", "127.0.0.1:0", "--share"); got.code != exitBadInput {
		t.Errorf("a short secret: %+v", got)
	}
}

package cli

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestServerKeepsWithinItsMemoryPastEveryLimit(t *testing.T) {
	var aliases strings.Builder
	aliases.WriteString("threads:\n- steps: &s0 [{io: 1ms}]\n")
	for n := 1; n < 12; n++ {
		fmt.Fprintf(&aliases, "- steps: &s%d [%s]\n", n, strings.Repeat(fmt.Sprintf("{repeat: 2, steps: *s%d},", n-1), 9))
	}
	server := startGilscope(t, "serve", "--listen", "0", "--max-memory", "256")
	url := server.lastWord(t)
	for _, c := range []struct {
		path, body string
		status     int
	}{
		{"parse", strings.Repeat("#", 1<<20+1), http.StatusRequestEntityTooLarge},
		{"parse", aliases.String(), http.StatusBadRequest},
		{"link", "f=1&x=" + strings.Repeat("A", 1<<19), http.StatusBadRequest},
		{"runs", "threads: [{count: 1000000000, steps: [{io: 1ms}]}]", http.StatusBadRequest},
		{"runs", "threads: [{steps: " + strings.Repeat("[{repeat: 1, steps: ", 100) + "[{io: 1ms}]" + strings.Repeat("}]", 101), http.StatusBadRequest},
		{"runs", twoEndless, http.StatusOK},
	} {
		answer, err := http.Post(url+"/api/"+c.path, "", strings.NewReader(c.body))
		if err != nil {
			t.Fatal(err)
		}
		text, _ := io.ReadAll(answer.Body)
		_ = answer.Body.Close()
		if answer.StatusCode != c.status || !strings.Contains(string(text), "limit") {
			t.Errorf("%.60q: %s %.300s", c.body, answer.Status, text)
		}
	}
	// The cap leaves room for the race detector, which multiplies memory.
	const capMiB = 400
	// Not getrusage, whose peak starts from that of the process that forked.
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", server.Process.Pid))
	_, highWater, _ := strings.Cut(string(status), "VmHWM:")
	var peakKiB int
	if _, scanErr := fmt.Sscan(highWater, &peakKiB); err != nil || scanErr != nil {
		t.Fatal(err, scanErr)
	}
	if code, peak := server.interrupt(t), peakKiB>>10; code != exitDone || peak > capMiB {
		t.Errorf("exit code %d, after a peak of %d MiB", code, peak)
	}
}

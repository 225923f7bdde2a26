package cli

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

// stallsOnRequest runs an event loop, and blocks it whenever it reads a line.
const stallsOnRequest = `
import asyncio, sys, time
def block():
    time.sleep(0.6)
async def main():
    await asyncio.sleep(1.2)
    print("ready", flush=True)
    while await asyncio.to_thread(sys.stdin.readline):
        block()
asyncio.run(main())
print("finished")
`

func TestTheFlightRecorderSavesAfterAStallAndOnItsSignal(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	earlier := filepath.Join(folder, "app.1.gil")
	if err := os.WriteFile(earlier, []byte("an earlier file"), 0o600); err != nil {
		t.Fatal(err)
	}
	p, feed := startRecordingOf(t, stallsOnRequest,
		"-o", filepath.Join(folder, "app.gil"), "--last", "1m", "--save-over", "500ms", "--save-signal", "usr2")
	until := func(text string) string {
		for {
			line, err := p.stdout.ReadString('\n')
			if err != nil {
				t.Fatalf("it never said %q: %v", text, err)
			}
			if strings.Contains(line, text) {
				return line
			}
		}
	}
	until("ready")
	_, _ = io.WriteString(feed, "\n")
	saved := strings.Fields(strings.Split(until("MainThread was held up"), " in ")[1])[0]
	if got := gilscope(t, "report", strings.TrimSuffix(saved, ":")); got.code != 0 {
		t.Errorf("%+v", got)
	}
	// Python would die of this signal, if it were passed on.
	_ = p.Process.Signal(syscall.SIGUSR2)
	until("the signal asked for it")
	_ = feed.Close()
	until("finished")
	until("the last part of the recording")
	kept, _ := os.ReadFile(earlier)
	got := gilscope(t, "report", "--fail-if", "stalled-loop", filepath.Join(folder, "app.gil"))
	if p.Wait() != nil || string(kept) != "an earlier file" || got.code != 3 {
		t.Errorf("%v, %q, %+v", p.ProcessState, kept, got)
	}
}

func TestTheFlightRecordersFlagsAreChecked(t *testing.T) {
	t.Parallel()
	output := filepath.Join(t.TempDir(), "app.gil")
	for want, flags := range map[string][]string{
		"need --last":      {"-o", output, "--save-signal", "USR2"},
		"try USR1 or USR2": {"-o", output, "--last", "1s", "--save-signal", "TERM"},
		"an ordinary file": {"-o", "/dev/null", "--last", "1s"},
		"negative":         {"-o", output, "--last", "-1s"},
	} {
		got := gilscope(t, append(append([]string{"record"}, flags...), "true")...)
		if got.code != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: %+v", flags, got)
		}
	}
}

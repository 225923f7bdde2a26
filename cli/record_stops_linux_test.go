package cli

import (
	"errors"
	"io"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/trace/analysis"
)

// hogs computes in three threads, from before it prints its id until its input ends.
const hogs = `
import os, sys, threading
busy = True
def hog():
    while busy: pass
for _ in range(3): threading.Thread(target=hog).start()
print(os.getpid(), flush=True)
sys.stdin.read()
busy = False
`

func TestAStopIsBlamedOnNobody(t *testing.T) {
	t.Parallel()
	const stop = 2 * time.Second
	for name, target := range map[string]func(recorder, program int) int{
		"the program":      func(_, program int) int { return program },
		"the recorder too": func(recorder, _ int) int { return -recorder },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "app.gil")
			p, feed := startRecordingOf(t, hogs, "-o", path)
			program, err := strconv.Atoi(p.lastWord(t))
			if err != nil {
				t.Fatal(err)
			}
			to := target(p.Process.Pid, program)
			time.Sleep(stop / 4)
			stopErr := syscall.Kill(to, syscall.SIGSTOP)
			time.Sleep(stop)
			if err := errors.Join(stopErr, syscall.Kill(to, syscall.SIGCONT)); err != nil {
				t.Fatal(err)
			}
			_ = feed.Close()
			said, _ := io.ReadAll(p.stdout)
			if err := p.Wait(); err != nil || !strings.Contains(string(said), "was stopped") {
				t.Errorf("got %v: %s", err, said)
			}
			for _, thread := range printed[analysis.Summary](t, "report", "--json", path).Threads {
				longest := thread.GILWait.Max
				if longest != nil && *longest > stop.Seconds()*0.75 {
					t.Errorf("%s waited for %v s", thread.Name, *longest)
				}
			}
		})
	}
}

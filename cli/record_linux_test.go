package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/internal/polltest"
	"gilscope/server/wire"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
)

// signalCounter says which signals have come, each time that it reads a line. It polls, since Python
// does not run the handler of a signal that comes just before a read until that read returns.
const signalCounter = `
import os, select, signal
got = []
def note(number, _):
    got.append(signal.Signals(number).name)
    print("signalled", flush=True)
for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGALRM, signal.SIGABRT, signal.SIGWINCH:
    signal.signal(number, note)
print("ready", flush=True)
while True:
    if select.select([0], [], [], 0.05)[0]:
        if not os.read(0, 4096):
            break
        print(",".join(got) or "none", flush=True)
`

// startRecording records signalCounter in a process group of its own. Its two outputs are joined.
func startRecording(t *testing.T, flags ...string) (*process, io.WriteCloser) {
	t.Helper()
	return startRecordingOf(t, signalCounter, flags...)
}

func startRecordingOf(t *testing.T, program string, flags ...string) (*process, io.WriteCloser) {
	t.Helper()
	args := slices.Concat([]string{"record"}, flags, []string{"--", spectest.Python(t, "3.13"), "-c", program})
	command := exec.CommandContext(t.Context(), os.Args[0], args...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	input, feed, inErr := os.Pipe()
	output, drain, outErr := os.Pipe()
	command.Stdin, command.Stdout, command.Stderr = input, drain, drain
	if inErr != nil || outErr != nil || command.Start() != nil {
		t.Fatal("cannot start gilscope")
	}
	_, _, _ = input.Close(), drain.Close(), output.SetDeadline(time.Now().Add(2*time.Minute))
	t.Cleanup(func() { _, _, _ = feed.Close(), command.Wait(), output.Close() })
	return &process{Cmd: command, stdout: bufio.NewReader(output)}, feed
}

func TestRecordPassesInputOutputAndExitCodeThrough(t *testing.T) {
	t.Parallel()
	path := fileWith(t, "app.gil", "an earlier file")
	got := gilscopeReading(t, "héllo", "record", "-o", path, spectest.Python(t, "3.13"), "-c",
		`import sys; sys.stdout.write(sys.stdin.read().upper() + sys.argv[1]); sys.exit(3)`, "--live")
	if got.code != 3 || got.stdout != "HÉLLO--live" {
		t.Errorf("got %+v", got)
	}
	s := printed[analysis.Summary](t, "report", "--json", path)
	if s.Origin != "measured" || s.Acquires == 0 || s.Threads[0].Name != "MainThread" {
		t.Errorf("got %+v", s)
	}
}

func TestEachSignalReachesTheProgramOnce(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "app.gil")
	p, feed := startRecording(t, "-o", path)
	p.lastWord(t)
	const settle = 300 * time.Millisecond // long enough for a second delivery to show
	for _, sent := range []struct {
		to     int
		signal syscall.Signal
	}{{-p.Process.Pid, syscall.SIGINT}, {p.Process.Pid, syscall.SIGINT}, {p.Process.Pid, syscall.SIGTERM}, {-p.Process.Pid, syscall.SIGHUP}} {
		time.Sleep(settle)
		if err := syscall.Kill(sent.to, sent.signal); err != nil || p.lastWord(t) != "signalled" {
			t.Fatalf("%v: %v", sent, err)
		}
	}
	time.Sleep(settle)
	_, _ = io.WriteString(feed, "\n")
	if got := p.lastWord(t); got != "SIGINT,SIGINT,SIGTERM,SIGHUP" {
		t.Errorf("the program got %s", got)
	}
	if err := feed.Close(); err != nil || p.Wait() != nil || printed[analysis.Summary](t, "report", "--json", path).Ending != "finished" {
		t.Errorf("it ended with %v", p.ProcessState)
	}
}

func TestAKilledRecorderLeavesATraceAndTheProgram(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "app.gil")
	p, feed := startRecording(t, "-o", path)
	p.lastWord(t)
	polltest.Until(t, "the trace opened", func() bool { return gilscope(t, "report", path).code == exitDone })
	_, _ = p.Process.Kill(), p.Wait()
	if s := printed[analysis.Summary](t, "report", "--json", path); s.Ending != "cut-off" || s.Acquires == 0 {
		t.Errorf("got %+v", s)
	}
	_, _ = io.WriteString(feed, "\n")
	if got := p.lastWord(t); got != "none" {
		t.Errorf("the program said %q", got)
	}
}

func TestRecordLiveShowsTheProgramAsItRuns(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "app.gil")
	p, feed := startRecording(t, "--live", "--listen", "127.0.0.1:0", "-o", path)
	var address string
	for printed := false; !printed; {
		line, err := p.stdout.ReadString('\n')
		if err != nil {
			t.Fatal(err)
		}
		address, _, printed = strings.Cut(strings.TrimPrefix(line, "gilscope is at "), "#presenter=")
	}
	if about := served[wire.About](t, address+"api/about", ""); about.Input != nil || !about.Locked {
		t.Errorf("without the secret, loopback is told %+v", about)
	}
	id := served[wire.About](t, address+"api/about", testSecret).Input.Run
	polltest.Until(t, "the page had the main thread", func() bool {
		run := served[wire.Run](t, address+"api/runs/"+id, "")
		return run.Meta != nil && len(run.Meta.Threads) == 1
	})
	_ = feed.Close()
	for p.lastWord(t) != "Ctrl-C" {
		t.Log("waiting for the program to end")
	}
	if code := p.interrupt(t); code != exitDone || printed[analysis.Summary](t, "report", "--json", path).Ending != "finished" {
		t.Errorf("exit code %d", code)
	}
}

func TestAFailedRecordingSpoilsNoFile(t *testing.T) {
	t.Parallel()
	python, earlier := spectest.Python(t, "3.13"), fileWith(t, "app.gil", "an earlier file")
	if err := os.WriteFile(earlier+draftSuffix, []byte("an earlier draft"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		args []string
		code int
		says string
	}{
		{[]string{"-o", "/dev/full", "--", python, "-c", "pass"}, exitFailed, "no space left on device"},
		{[]string{"-o", earlier, "--", "true"}, exitFailed, "no CPython ran"},
		{[]string{"-o", earlier + ".new", "--", "true"}, exitFailed, "no CPython ran"},
		{[]string{"-o", earlier, "--", python, earlier}, exitBadInput, "would overwrite"},
		{[]string{"-o", earlier + "/no/app.gil", "--", python}, exitBadInput, "cannot write"},
		{[]string{"-o", earlier, "--", "no-such-program"}, exitBadInput, "not found"},
		{[]string{"-o", earlier, "--", "app.py"}, exitBadInput, "python app.py"},
		{[]string{"-o", earlier, "--pid", "1"}, exitBadInput, "systemd"},
		{[]string{"-o", earlier}, exitBadInput, "name the command"},
		{[]string{"--", python}, exitBadInput, "-o FILE"},
	} {
		if got := gilscope(t, append([]string{"record"}, c.args...)...); got.code != c.code || !strings.Contains(got.stderr, c.says) {
			t.Errorf("%v: got %+v", c.args, got)
		}
	}
	left, _ := filepath.Glob(earlier + "*")
	draft, _ := os.ReadFile(earlier + draftSuffix)
	if text, _ := os.ReadFile(earlier); string(text) != "an earlier file" || string(draft) != "an earlier draft" || len(left) != 2 {
		t.Errorf("the folder has %v, the file %q and its draft %q", left, text, draft)
	}
}

func TestReportRefusesWhatIsNoTrace(t *testing.T) {
	for path, says := range map[string]string{
		t.TempDir():                   "directory",
		"no-such-file":                "no such file",
		fileWith(t, "empty", ""):      "empty",
		fileWith(t, "spy.json", "[]"): "gilscope record",
	} {
		if got := gilscope(t, "report", path); got.code != exitBadInput || !strings.Contains(got.stderr, says) {
			t.Errorf("%s: got %+v", path, got)
		}
	}
}

func TestTheBufferFitsTheLimitOnFiles(t *testing.T) {
	t.Parallel()
	for blocks, want := range map[string]string{"2000": "cut --buffer to 512 KiB", "100": "(ulimit -f) is too low"} {
		said, err := exec.CommandContext(t.Context(), "sh", "-c", `ulimit -f "$0"; exec "$@"`, blocks, os.Args[0],
			"record", "-o", filepath.Join(t.TempDir(), "app.gil"), spectest.Python(t, "3.13"), "-c", "pass").CombinedOutput()
		if !strings.Contains(string(said), want) || (err == nil) != (blocks == "2000") {
			t.Errorf("with %s blocks: got %v: %s", blocks, err, said)
		}
	}
}

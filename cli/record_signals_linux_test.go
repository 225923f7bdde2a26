package cli

import (
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/sim/spec/spectest"
)

func TestASignalToTheGroupHidesNoLaterOne(t *testing.T) {
	t.Parallel()
	p, feed := startRecording(t, "-o", filepath.Join(t.TempDir(), "app.gil"))
	p.lastWord(t)
	const settle = 300 * time.Millisecond // long enough for a second delivery to show
	group, alone := -p.Process.Pid, p.Process.Pid
	for _, sent := range []struct {
		to     int
		signal syscall.Signal
	}{
		{group, syscall.SIGALRM}, {alone, syscall.SIGTERM}, {alone, syscall.SIGALRM},
		{group, syscall.SIGABRT}, {alone, syscall.SIGWINCH},
	} {
		if err := syscall.Kill(sent.to, sent.signal); err != nil || p.lastWord(t) != "signalled" {
			t.Fatalf("%v: %v", sent, err)
		}
		time.Sleep(settle)
	}
	_, _ = io.WriteString(feed, "\n")
	if got := p.lastWord(t); got != "SIGALRM,SIGTERM,SIGALRM,SIGABRT,SIGWINCH" {
		t.Errorf("the program got %s", got)
	}
}

func TestIgnoredSignalsStayIgnored(t *testing.T) {
	t.Parallel()
	const program = `import signal as s
print(*(s.getsignal(n) == s.SIG_IGN for n in (s.SIGHUP, s.SIGINT, s.SIGTSTP, s.SIGTERM)))`
	said, err := exec.CommandContext(t.Context(), "sh", "-c", `trap '' HUP INT TSTP; exec "$@"`, "sh", os.Args[0],
		"record", "-o", filepath.Join(t.TempDir(), "app.gil"), spectest.Python(t, "3.13"), "-c", program).Output()
	if err != nil || string(said) != "True True True False\n" {
		t.Errorf("got %q, %v", said, err)
	}
}

func TestRecordSaysWhichSignalEndedTheProgram(t *testing.T) {
	t.Parallel()
	python := spectest.Python(t, "3.13")
	for _, command := range [][]string{
		{python, "-c", "import os; os.kill(os.getpid(), 9)"},
		{"sh", "-c", "kill -9 $$"},
	} {
		got := gilscope(t, append([]string{"record", "-o", filepath.Join(t.TempDir(), "app.gil")}, command...)...)
		if got.code != 137 || !strings.Contains(got.stderr, "ended by SIGKILL") {
			t.Errorf("got %+v", got)
		}
	}
}

func TestBlockedSignalsStayBlocked(t *testing.T) {
	t.Parallel()
	const (
		block = `import os, signal as s, sys
s.pthread_sigmask(s.SIG_SETMASK, [s.SIGUSR1, s.SIGALRM, s.SIGTSTP])
os.execv(sys.argv[1], sys.argv[1:])`
		show = `import signal as s; print(*sorted(n.name for n in s.pthread_sigmask(s.SIG_BLOCK, [])))`
	)
	python := spectest.Python(t, "3.13")
	said, err := exec.CommandContext(t.Context(), python, "-c", block, os.Args[0],
		"record", "-o", filepath.Join(t.TempDir(), "app.gil"), python, "-c", show).Output()
	if err != nil || string(said) != "SIGALRM SIGTSTP SIGUSR1\n" {
		t.Errorf("got %q, %v", said, err)
	}
}

func TestAClosedPipeEndsOnlyAProgramThatWritesToIt(t *testing.T) {
	t.Parallel()
	python := spectest.Python(t, "3.13")
	for want, args := range map[int][]string{
		0:   {python, "-c", "pass"},
		3:   {"--duration", "100ms", python, "-c", "import time; time.sleep(1); exit(3)"},
		141: {"sh", "-c", `"$0" -c pass; echo unread`, python},
	} {
		path := filepath.Join(t.TempDir(), "app.gil")
		unread, output, err := os.Pipe()
		if err != nil {
			t.Fatal(err)
		}
		_ = unread.Close()
		command := exec.CommandContext(t.Context(), os.Args[0], append([]string{"record", "-o", path}, args...)...)
		command.Stdout, command.Stderr = output, output
		err = command.Run()
		_ = output.Close()
		if command.ProcessState.ExitCode() != want || gilscope(t, "report", path).code != exitDone {
			t.Errorf("%v: got %v, want a trace and %d", args, err, want)
		}
	}
}

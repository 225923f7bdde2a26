package cli

import (
	"bufio"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/trace/analysis"
)

const beProgram, testSecret = "GILSCOPE_TEST_BE_PROGRAM", "the-secret-of-the-tests"

// TestMain makes the test binary act as gilscope when a test, or the host engine, starts it again.
func TestMain(m *testing.M) {
	if os.Getenv(beProgram) != "" {
		ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
		syscall.Exit(Main(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) // os.Exit would wait a second under the race detector.
	}
	_ = os.Setenv(beProgram, "1")
	_ = os.Setenv(secretVariable, testSecret) // so that no server saves one among the user's settings
	os.Exit(m.Run())
}

type outcome struct {
	code           int
	stdout, stderr string
}

// gilscope runs a command in this process.
func gilscope(t *testing.T, args ...string) outcome {
	t.Helper()
	return gilscopeReading(t, "", args...)
}

func gilscopeReading(t *testing.T, stdin string, args ...string) outcome {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	var stdout, stderr strings.Builder
	code := Main(ctx, args, strings.NewReader(stdin), &stdout, &stderr)
	return outcome{code, stdout.String(), stderr.String()}
}

// printed runs a command that must succeed, and decodes the JSON that it prints.
func printed[T any](t *testing.T, args ...string) (value T) {
	t.Helper()
	got := gilscope(t, args...)
	if err := json.Unmarshal([]byte(got.stdout), &value); err != nil || got.code != exitDone {
		t.Fatalf("%v: %+v (%v)", args, got, err)
	}
	return value
}

func summaryOf(t *testing.T, args ...string) analysis.Summary {
	t.Helper()
	return printed[analysis.Summary](t, append([]string{"run", "--json"}, args...)...)
}

// fileWith saves text in a new folder, and returns its path.
func fileWith(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// A process is gilscope running by itself, so that it can be sent signals.
type process struct {
	*exec.Cmd
	stdout *bufio.Reader
	stderr *strings.Builder // to be read once it has ended
}

// startGilscope starts a process that is killed when the test ends, or if it hangs.
func startGilscope(t *testing.T, args ...string) *process {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	command := exec.CommandContext(ctx, os.Args[0], args...)
	stderr := new(strings.Builder)
	command.Stderr = io.MultiWriter(stderr, t.Output())
	stdout, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	t.Cleanup(func() {
		cancel()
		_ = command.Wait()
	})
	if err != nil {
		t.Fatal(err)
	}
	return &process{command, bufio.NewReader(stdout), stderr}
}

// lastWord reads a line of output, and returns the address or the like that ends it.
func (p *process) lastWord(t *testing.T) string {
	t.Helper()
	line, err := p.stdout.ReadString('\n')
	if err != nil {
		t.Fatalf("after %q: %v", line, err)
	}
	return strings.TrimSpace(line[strings.LastIndexByte(line, ' ')+1:])
}

// interrupt presses Ctrl-C, and returns the exit code.
func (p *process) interrupt(t *testing.T) int {
	t.Helper()
	if err := p.Process.Signal(os.Interrupt); err != nil {
		t.Skip(err) // Windows has no such signal.
	}
	_, _ = io.Copy(io.Discard, p.stdout)
	_ = p.Wait()
	return p.ProcessState.ExitCode()
}

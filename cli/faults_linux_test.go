package cli

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"gilscope/internal/polltest"
	"gilscope/sim/spec/spectest"
)

// statusOf returns the fields of /proc/PID/stat from the state on, or none if the process has ended.
func statusOf(pid int) []string {
	text, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	fields := strings.Fields(string(text[strings.LastIndexByte(string(text), ')')+1:]))
	if len(fields) == 0 || fields[0] == "Z" {
		return nil
	}
	return fields
}

func descendantsOf(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for field := range strings.FieldsSeq(string(text)) {
			child, _ := strconv.Atoi(field)
			all = append(append(all, child), descendantsOf(child)...)
		}
	}
	return all
}

// spins is true of a process that has computed for a third of a second.
func spins(pid int) bool {
	const userTicks = 11
	if status := statusOf(pid); status != nil {
		ticks, _ := strconv.Atoi(status[userTicks])
		return ticks > 33
	}
	return false
}

func TestNoFaultLeavesARealEngineSpinning(t *testing.T) {
	const sleepless = "duration: 1h\nthreads: [{steps: [python: forever]}]"
	t.Setenv("TMPDIR", t.TempDir()) // for whatever a killed parent leaves
	for _, engine := range []string{"host", "cpython"} {
		for _, c := range []struct {
			fault  string
			parent bool
			signal syscall.Signal
			code   int
		}{
			{"parent killed", true, syscall.SIGKILL, -1},
			{"child killed", false, syscall.SIGKILL, exitFailed},
			{"child hangs", false, syscall.SIGSTOP, exitFailed},
		} {
			t.Run(engine+", "+c.fault, func(t *testing.T) {
				t.Parallel()
				args := []string{"run", "--engine", engine, fileWith(t, "e.yaml", sleepless)}
				if engine == "cpython" {
					args = append(args, "--python-bin", spectest.Python(t, "3.13"))
				}
				run := startGilscope(t, args...)
				var children []int
				polltest.Until(t, "a child spins", func() bool {
					children = descendantsOf(run.Process.Pid)
					return slices.ContainsFunc(children, spins)
				})
				victim := children[slices.IndexFunc(children, spins)]
				if c.parent {
					victim = run.Process.Pid
				}
				if err := syscall.Kill(victim, c.signal); err != nil {
					t.Fatal(err)
				}
				if c.signal == syscall.SIGSTOP {
					run.interrupt(t) // A budget that runs out stops a run in the same way.
				} else {
					_ = run.Wait()
				}
				if code := run.ProcessState.ExitCode(); code != c.code {
					t.Errorf("exit code %d", code)
				}
				defer func() {
					for _, left := range children {
						_ = syscall.Kill(left, syscall.SIGKILL)
					}
				}()
				polltest.Until(t, "every child has ended", func() bool {
					children = slices.DeleteFunc(children, func(pid int) bool { return statusOf(pid) == nil })
					return len(children) == 0
				})
			})
		}
	}
}

// fillDisk makes every later write of a process to a file fail.
func fillDisk(t *testing.T, p *process) {
	t.Helper()
	if err := unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{}, nil); err != nil {
		t.Fatal(err)
	}
}

func TestDiskFillsDuringARun(t *testing.T) {
	path := fileWith(t, "out.gil", "earlier")
	run := startGilscope(t, "run", "-o", path, fileWith(t, "e.yaml", twoEndless))
	awaitDraft(t, path)
	fillDisk(t, run)
	_ = run.Wait()
	if run.ProcessState.ExitCode() != exitFailed || !strings.Contains(run.stderr.String(), "cannot write "+path+": file too large") {
		t.Errorf("%v: %s", run.ProcessState, run.stderr)
	}
	checkUntouched(t, path)
}

func TestDiskFillsDuringARecording(t *testing.T) {
	path := fileWith(t, "app.gil", "earlier")
	recorder, input := startRecording(t, "-o", path)
	recorder.lastWord(t)
	fillDisk(t, recorder)
	_, _ = io.WriteString(input, "the program answers this\n")
	_ = input.Close()
	said, _ := io.ReadAll(recorder.stdout)
	_ = recorder.Wait()
	if recorder.ProcessState.ExitCode() != exitFailed ||
		!bytes.Contains(said, []byte("file too large")) || !bytes.Contains(said, []byte("none\n")) {
		t.Errorf("%v: %s", recorder.ProcessState, said)
	}
	if text, _ := os.ReadFile(path); string(text) != "earlier" {
		t.Errorf("the earlier file is now %.20q", text)
	}
}

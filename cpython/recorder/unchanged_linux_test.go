package recorder

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"gilscope/cpython/probe"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

const children = "testdata/children.py"

// lacks skips a test for want of a tool, except in CI, which installs them all.
func lacks(t *testing.T, what any) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("run .ci/install-tools: %v", what)
	}
	t.Skipf("run .ci/install-tools: %v", what)
}

func tool(t *testing.T, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		lacks(t, err)
	}
	return path
}

func outputOf(t *testing.T, args ...string) string {
	t.Helper()
	said, err := exec.CommandContext(t.Context(), args[0], args[1:]...).CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %v: %s", args, err, said)
	}
	return strings.TrimSpace(string(said))
}

func systemLibrary(t *testing.T, name string) string {
	t.Helper()
	path := outputOf(t, tool(t, "cc"), "-print-file-name="+name)
	if path == name {
		lacks(t, name)
	}
	return path
}

func compiled(t *testing.T, flags ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "native")
	outputOf(t, slices.Concat([]string{tool(t, "cc"), "-o", path}, flags)...)
	return path
}

func native(t *testing.T, flags ...string) string {
	t.Helper()
	return compiled(t, append(flags, "testdata/native.c", "-pthread", "-ldl")...)
}

func program32(t *testing.T, loader string) string {
	t.Helper()
	if runtime.GOARCH != "amd64" {
		t.Skip("it is for x86")
	}
	return compiled(t, "-m32", "-nostdlib", "-pie", "-Wl,--dynamic-linker="+loader, "testdata/exit_32.s")
}

func libraryOf(t *testing.T, version string) string {
	t.Helper()
	prefix := outputOf(t, spectest.Python(t, version), "-c", "import sys; print(sys.prefix)")
	found, _ := filepath.Glob(filepath.Join(prefix, "lib", "libpython"+version+".so*"))
	if len(found) == 0 {
		t.Skipf("this Python %s has no shared library", version)
	}
	return found[0]
}

func needsRoot(t *testing.T) {
	t.Helper()
	if os.Geteuid() != 0 {
		t.Skip("it needs root")
	}
}

// runBothWays fails unless a command prints the same, and ends the same, with and without the recorder.
// As in a shell, variables may come before the command. It returns the recording, or why there is none.
func runBothWays(t *testing.T, args ...string) (*recorded, error) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	program := slices.IndexFunc(args, func(arg string) bool { return !strings.Contains(arg, "=") })
	prepare := func(said *strings.Builder) *exec.Cmd {
		command := exec.CommandContext(ctx, args[program], args[program+1:]...)
		command.Env = append([]string{"PATH=/usr/bin:/bin", "ASAN_OPTIONS=detect_leaks=0"}, args[:program]...)
		command.Stdout, command.Stderr, command.WaitDelay = said, said, 10*time.Second
		command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // so that a child that hangs is ended too
		command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
		return command
	}
	var want, got strings.Builder
	alone := prepare(&want)
	if err := alone.Run(); alone.ProcessState == nil || strings.Contains(want.String(), "Traceback") {
		t.Fatalf("it fails by itself: %v\n%s", err, &want)
	}
	recorder, err := Start(prepare(&got), Options{})
	if err != nil {
		t.Fatal(err)
	}
	var r recorded
	err = recorder.Stream(ctx, &r)
	if code := recorder.Wait(); code != alone.ProcessState.ExitCode() || got.String() != want.String() {
		t.Fatalf("alone, it ends with %v and says:\n%s\nrecorded, it ends with %d and says:\n%s",
			alone.ProcessState, &want, code, &got)
	}
	if err != nil {
		return nil, err
	}
	return r.judge(t), nil
}

func TestRecordingChangesNoProgram(t *testing.T) {
	t.Parallel()
	python := spectest.Python(t, "3.13")
	do := func(args ...string) []string { return slices.Concat([]string{python, children}, args) }
	worker := do("worker")
	before := func(args ...string) []string { return slices.Concat(args, worker) }
	preloading := func(t *testing.T, library string) []string {
		return before("LD_PRELOAD=" + systemLibrary(t, library))
	}
	const slow = "import time; time.sleep(1.5)"
	for name, c := range map[string]struct {
		command func(t *testing.T) []string
		// workers is how many threads of that name are recorded, and unrecorded is why a Python is not.
		workers    int
		unrecorded string
	}{
		"every way to start a child": {workers: 12, command: func(*testing.T) []string { return do("every_way") }},
		"a cleared environment":      {workers: 1, command: func(*testing.T) []string { return before("env", "-i") }},
		"bash": {workers: 1, command: func(t *testing.T) []string {
			return before(tool(t, "bash"), "-c", `export -p; "$@"; exit 5`, "bash")
		}},
		"its modules": {command: func(*testing.T) []string {
			return []string{python, "-c", "import sys; print(sorted(sys.modules))"}
		}},
		"closed files": {workers: 1, command: func(*testing.T) []string { return do(before("without_files")...) }},
		"a child that outlives the recorder": {command: func(*testing.T) []string {
			return do("run", "sh", "-c", "(sleep 0.3; env) &")
		}},
		"ldd": {command: func(t *testing.T) []string {
			return do("run", "sh", "-c", `"$0" /bin/sh | cut -d' ' -f1`, tool(t, "ldd"))
		}},
		"jemalloc": {workers: 1, command: func(t *testing.T) []string { return preloading(t, "libjemalloc.so.2") }},
		"jemalloc in a child": {command: func(t *testing.T) []string {
			return do("run", native(t, systemLibrary(t, "libjemalloc.so.2")))
		}},
		"tcmalloc": {workers: 1, command: func(t *testing.T) []string {
			return preloading(t, "libtcmalloc_minimal.so.4")
		}},
		"libfaketime": {workers: 1, command: func(t *testing.T) []string {
			library := outputOf(t, tool(t, "faketime"), "now", "printenv", "LD_PRELOAD")
			return []string{"LD_PRELOAD=" + library, "FAKETIME=+10y", python, programs, "worker"}
		}},
		"AddressSanitizer": {workers: 1, command: func(t *testing.T) []string { return preloading(t, "libasan.so") }},
		"AddressSanitizer in a child": {command: func(t *testing.T) []string {
			return do("run", native(t, "-fsanitize=address"))
		}},
		"ThreadSanitizer in a child": {command: func(t *testing.T) []string {
			return do("run", "setarch", "-R", native(t, "-fsanitize=thread"))
		}},
		"a static child": {command: func(t *testing.T) []string { return do("run", native(t, "-static")) }},
		"a static launcher": {workers: 1, command: func(t *testing.T) []string {
			return before("env", native(t, "-static", "-DLAUNCHER"))
		}},
		"a static launcher below a Python": {unrecorded: "static", command: func(t *testing.T) []string {
			return do("run", native(t, "-static", "-DLAUNCHER"), python, "-c", slow)
		}},
		"a 32-bit child": {command: func(t *testing.T) []string {
			return do("run", "sh", "-c", `"$0"`, program32(t, "/lib/ld-linux.so.2"))
		}},
		"an exec that fails": {workers: 1, command: func(t *testing.T) []string {
			return do("failed_exec", program32(t, "/no/such/loader"))
		}},
		"a setuid child": {command: func(t *testing.T) []string {
			needsRoot(t)
			program := native(t)
			outputOf(t, "sh", "-c", `chown 65534 "$0" && chmod u+s "$0"`, program)
			return do("run", program)
		}},
		"dropping root": {unrecorded: "another user", command: func(t *testing.T) []string {
			needsRoot(t)
			return do("as_nobody", tool(t, "/usr/bin/python3"), "-c", "import os; print(os.environ)")
		}},
		"a sandbox that hides the probe": {unrecorded: "sandbox", command: func(t *testing.T) []string {
			library, err := probe.Install()
			if err != nil || exec.CommandContext(t.Context(), "unshare", "--mount", "true").Run() != nil {
				t.Skip("it needs a mount namespace")
			}
			return do("in_empty_folder", filepath.Dir(library), tool(t, "/usr/bin/python3"), "-c", "print(1)")
		}},
		"systemd's filter": {workers: 12, command: func(t *testing.T) []string {
			tool(t, "systemd-analyze")
			return do(slices.Concat([]string{"as_service"}, do("every_way"))...)
		}},
		"a constructor that waits for a thread": {command: func(t *testing.T) []string {
			const load = "import ctypes, sys; ctypes.CDLL(sys.argv[1])"
			return []string{python, "-c", load, native(t, "-shared", "-fPIC", "-DCONSTRUCTOR")}
		}},
		"a thread before 2.7 has a GIL": {command: func(t *testing.T) []string {
			const load = "import imp, sys; imp.load_dynamic('native', sys.argv[1])"
			return []string{spectest.Python(t, "2.7"), "-c", load, native(t, "-shared", "-fPIC", "-DEXTENSION")}
		}},
		"a thread before 2.7 has started": {command: func(t *testing.T) []string {
			library := libraryOf(t, "2.7")
			return []string{"LD_PRELOAD=" + library, native(t, "-DEMBEDDER=0"), library, "print(6 * 7)"}
		}},
		"2.7 with RTLD_LOCAL": {command: func(t *testing.T) []string {
			return []string{native(t, "-DEMBEDDER=0"), libraryOf(t, "2.7"), "print(6 * 7)"}
		}},
		"3.13 with RTLD_LOCAL": {workers: 1, command: func(t *testing.T) []string {
			const start = "import threading; threading.Thread(target=print, name='worker').start()"
			return []string{native(t, "-DEMBEDDER=0"), libraryOf(t, "3.13"), start}
		}},
		"RTLD_DEEPBIND": {unrecorded: "RTLD_DEEPBIND", command: func(t *testing.T) []string {
			return do("run", native(t, "-DEMBEDDER=RTLD_DEEPBIND"), libraryOf(t, "3.13"), slow)
		}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r, err := runBothWays(t, c.command(t)...)
			if err != nil {
				t.Fatal(err)
			}
			workers := r.count(func(e trace.Event) bool {
				return e.Kind == trace.Start && strings.HasPrefix(r.Meta.Threads[e.Thread].Name, "worker")
			})
			if workers != c.workers || r.summary.Wall <= 0 || r.summary.Wall > time.Minute.Seconds() {
				t.Errorf("%d workers in %g s: %v", workers, r.summary.Wall, r.Meta.Threads)
			}
			if want := c.unrecorded != ""; want != (len(r.Meta.Unrecorded) == 1) || want && !tracetest.HasNote(r.Meta, c.unrecorded) {
				t.Errorf("%v is unrecorded, with the notes %v", r.Meta.Unrecorded, r.Meta.Notes)
			}
		})
	}
}

func TestAForeignCommandIsLeftAlone(t *testing.T) {
	t.Parallel()
	if _, err := os.Stat("/lib/ld-linux.so.2"); err != nil && runtime.GOARCH == "amd64" {
		lacks(t, err)
	}
	_, err := runBothWays(t, program32(t, "/lib/ld-linux.so.2"))
	if err == nil || !strings.Contains(err.Error(), "architecture") {
		t.Errorf("got %v", err)
	}
}

func TestTheCommandKeepsItsOwnPreloadedLibraries(t *testing.T) {
	t.Parallel()
	for _, own := range []string{"LD_PRELOAD=", "LD_PRELOAD=libm.so.6 libdl.so.2"} {
		var said strings.Builder
		command := exec.CommandContext(t.Context(), "env")
		command.Env, command.Stdout = []string{"A=1", own, "Z=1"}, &said
		recorder := started(t, command, Options{})
		_ = recorder.Stream(t.Context(), &trace.Trace{}) // it is no Python
		if want := "A=1\n" + own + "\nZ=1\n"; recorder.Wait() != 0 || said.String() != want {
			t.Errorf("got %q, want %q", &said, want)
		}
	}
}

func TestATerminatedWorkerIsShownNoLongerThanItLived(t *testing.T) {
	spectest.EachPython(t, func(t *testing.T, _, python string) {
		const workers = 30
		var said strings.Builder
		command := exec.CommandContext(t.Context(), python, children, "terminated", strconv.Itoa(workers))
		command.Stdout = &said
		recorder := started(t, command, Options{Buffer: 256 << 20}) // so that a busy machine loses nothing
		var r recorded
		if err := recorder.Stream(t.Context(), &r); err != nil || recorder.Wait() != 0 {
			t.Fatal(err, recorder.Wait())
		}
		r.judge(t)
		if r.summary.LostEvents > 0 || len(r.Meta.Threads) != 1+2*workers || len(r.Meta.Unrecorded) > 0 {
			t.Fatalf("%d events lost, %d threads, and %v", r.summary.LostEvents, len(r.Meta.Threads), r.Meta.Notes)
		}
		shown := make([]trace.Time, len(r.Meta.Threads))
		for _, e := range r.Events {
			if e.Kind == trace.Start || e.Kind == trace.Exit {
				shown[e.Thread] = e.At - shown[e.Thread]
			}
		}
		for line := range strings.Lines(said.String()) {
			id, lived, _ := strings.Cut(strings.TrimSpace(line), " ")
			if got := shown[r.lane(t, "MainThread [pid "+id+"]")]; got > trace.Time(number([]byte(lived))) {
				t.Errorf("process %s lived for %s ns, and is shown for %d", id, lived, got)
			}
		}
	}, "3.13")
}

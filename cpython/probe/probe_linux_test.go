package probe

import (
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
)

const rebuild = "run go generate ./cpython/probe"

func contentsOf(t *testing.T, patterns ...string) (all []byte) {
	t.Helper()
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			content, err := os.ReadFile(path)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, content...)
		}
	}
	return all
}

// A probe carries the hash of its sources, which any machine can check. Where
// the compiler that built it is installed, it must also come out the same, byte for byte.
func TestTheBuiltProbesMatchTheirSource(t *testing.T) {
	t.Parallel()
	sum := fmt.Sprintf("%x", sha256.Sum256(contentsOf(t, "c/build.sh", "c/*.c", "c/*.h")))
	for arch, compiler := range map[string]string{"amd64": "x86_64-linux-gnu-gcc", "arm64": "aarch64-linux-gnu-gcc"} {
		t.Run(arch, func(t *testing.T) {
			name := "linux-" + arch + ".so"
			kept := contentsOf(t, "c/"+name)
			if !bytes.Contains(kept, []byte(sum)) {
				t.Fatalf("%s was built from other sources; %s", name, rebuild)
			}
			version, err := exec.CommandContext(t.Context(), compiler, "--version").Output()
			first, _, _ := strings.Cut(strings.TrimPrefix(string(version), compiler), "\n")
			if err != nil || !bytes.Contains(kept, []byte("GCC:"+first+"\x00")) {
				t.Logf("the compiler that built %s is not installed, so only its hash was checked", name)
				return
			}
			dir := t.TempDir()
			if said, err := exec.CommandContext(t.Context(), "sh", "c/build.sh", dir, arch).CombinedOutput(); err != nil {
				t.Fatalf("%v: %s", err, said)
			}
			if !bytes.Equal(kept, contentsOf(t, filepath.Join(dir, name))) {
				t.Errorf("%s is not what its source builds; %s", name, rebuild)
			}
		})
	}
}

func TestTheProbeAsksForNoVersionOfGlibc(t *testing.T) {
	for _, arch := range []string{"amd64", "arm64"} {
		library, err := elf.NewFile(bytes.NewReader(contentsOf(t, "c/linux-"+arch+".so")))
		if err != nil {
			t.Fatal(err)
		}
		symbols, err := library.DynamicSymbols()
		if err != nil || slices.ContainsFunc(symbols, func(s elf.Symbol) bool { return s.Version != "" }) {
			t.Errorf("%s: %v %v", arch, symbols, err)
		}
	}
}

// None of these allocates or locks, as the probe uses it. Think of that before adding one.
func TestTheProbeCallsOnlyWhatIsSafeInAHook(t *testing.T) {
	safe := strings.Fields(`__errno_location environ _r_debug _dl_debug_addr _dl_find_object
		getpid getuid geteuid getgid getegid getrusage sched_getcpu pthread_self pthread_setspecific sem_trywait
		memcpy memmove memset strchr strcmp strcspn strlen strnlen strspn strstr strverscmp`)
	atStart := strings.Fields("open pread mmap close readlink pthread_key_create pthread_atfork __register_atfork")
	for _, arch := range []string{"amd64", "arm64"} {
		library, err := elf.NewFile(bytes.NewReader(contentsOf(t, "c/linux-"+arch+".so")))
		if err != nil {
			t.Fatal(err)
		}
		symbols, err := library.DynamicSymbols()
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range symbols {
			if s.Section == elf.SHN_UNDEF && !slices.Contains(safe, s.Name) && !slices.Contains(atStart, s.Name) {
				t.Errorf("%s uses %s", arch, s.Name)
			}
		}
	}
}

func TestTheProbeAndTheRecorderNumberRecordsAlike(t *testing.T) {
	names := func(path, list, entry string) (found []string) {
		for _, match := range regexp.MustCompile(entry).FindAllSubmatch(regexp.MustCompile(list).Find(contentsOf(t, path)), -1) {
			found = append(found, strings.ToLower(strings.ReplaceAll(string(match[1]), "_", "")))
		}
		return found
	}
	inC, inGo := names("c/probe.h", `(?s)enum kind \{.*?\};`,
		`(?m)^  ([A-Z_]+)`), names("../recorder/record.go", `(?s)const \(.*?\)`, `(?m)^\t(\w+)`)
	if len(inC) == 0 || !slices.Equal(inC, inGo) {
		t.Errorf("C has %v, and Go has %v", inC, inGo)
	}
}

func TestEveryUserCanReadTheProbe(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "cache")
	defer syscall.Umask(syscall.Umask(0o077))
	for _, content := range []string{"stale", "fresh"} {
		if path, err := install(dir, "probe.so", []byte(content)); err != nil || string(contentsOf(t, path)) != content {
			t.Fatalf("%s: %v", content, err)
		}
	}
	for path, want := range map[string]os.FileMode{dir: 0o755, filepath.Join(dir, "probe.so"): 0o644} {
		if info, err := os.Stat(path); err != nil || info.Mode().Perm() != want {
			t.Errorf("%s: %v, %v", path, info.Mode(), err)
		}
	}
}

func TestTheProbeIsNotPutWhereOthersCouldReplaceIt(t *testing.T) {
	for name, spoil := range map[string]func(dir string) error{
		"an open folder":       func(dir string) error { return os.Chmod(dir, 0o777) },
		"a sticky folder":      func(dir string) error { return os.Chmod(dir, 0o777|os.ModeSticky) },
		"an open folder above": func(dir string) error { return os.Chmod(filepath.Dir(dir), 0o777) },
		"a link": func(dir string) error {
			return errors.Join(os.Remove(dir), os.Symlink(t.TempDir(), dir))
		},
	} {
		dir := filepath.Join(t.TempDir(), "cache")
		if err := errors.Join(os.Mkdir(dir, 0o755), spoil(dir)); err != nil {
			t.Fatal(err)
		}
		if _, err := install(dir, "probe.so", nil); err == nil || !strings.Contains(err.Error(), "another user") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

package spectest

import (
	"iter"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Versions are the minor versions that tests try, where they are installed.
var Versions = []string{
	"2.7", "3.6", "3.7", "3.8", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15", "3.13t", "3.14t", "3.15t",
}

// Python returns the first of Pythons, or skips the test.
func Python(t testing.TB, version string) string {
	t.Helper()
	for path := range Pythons(t, version) {
		return path
	}
	t.Skipf("Python %s is not installed", version)
	return ""
}

// Pythons yields the real interpreters of a version such as "3.9" or "3.14t".
// It looks in the directories of $GILSCOPE_TEST_PYTHONS, which may be patterns,
// then among pyenv's versions, then on PATH. It may yield one twice.
func Pythons(t testing.TB, version string) iter.Seq[string] {
	directories := filepath.SplitList(os.Getenv("GILSCOPE_TEST_PYTHONS"))
	if home, err := os.UserHomeDir(); err == nil {
		directories = append(directories, filepath.Join(home, ".pyenv", "versions", "*", "bin"))
	}
	directories = append(directories, filepath.SplitList(os.Getenv("PATH"))...)
	const describe = `import sysconfig as s; print(s.get_python_version() + "t" * bool(s.get_config_var("Py_GIL_DISABLED")))`
	return func(yield func(string) bool) {
		for _, directory := range directories {
			paths, _ := filepath.Glob(filepath.Join(directory, "python"+version)) // a bad pattern matches nothing
			for _, path := range paths {
				// A shim may fail, and a free-threaded build also goes by the plain name.
				says, err := exec.CommandContext(t.Context(), path, "-c", describe).Output()
				if err == nil && string(says) == version+"\n" && !yield(path) {
					return
				}
			}
		}
	}
}

// EachPython runs a test in parallel on the versions given, or on 2.7 and each build with a GIL from 3.9.
func EachPython(t *testing.T, test func(t *testing.T, version, python string), versions ...string) {
	t.Parallel()
	if len(versions) == 0 {
		left := func(version string) bool {
			return version == "3.6" || version == "3.7" || version == "3.8" || strings.HasSuffix(version, "t")
		}
		versions = slices.DeleteFunc(slices.Clone(Versions), left)
	}
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			t.Parallel()
			test(t, version, Python(t, version))
		})
	}
}

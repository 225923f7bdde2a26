package cpython

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"gilscope/cpython/recorder"
	"gilscope/internal/words"
	"gilscope/sim/spec"
)

// A Python is an installed interpreter.
type Python struct {
	Path string
	// Version is the minor version, such as "3.13" or "3.14t".
	Version string
	// Release has the patch number too, such as "3.13.0" or "3.14.7t".
	Release string
}

// profile is empty if the model does not know the version.
func (p Python) profile() spec.Profile {
	profile, _ := spec.ProfileOf(p.Release)
	return profile
}

// Inspect asks an executable which CPython it is.
func Inspect(ctx context.Context, path string) (Python, error) {
	const describe = `import platform, sys, sysconfig as s
free = "t" * bool(s.get_config_var("Py_GIL_DISABLED"))
print("%s %s%s %s" % (platform.python_implementation(), platform.python_version(), free, sys.executable))`
	ctx, cancel := context.WithTimeout(ctx, 20*time.Second)
	defer cancel()
	command := exec.CommandContext(ctx, path, "-E", "-s", "-c", describe)
	command.Dir, command.WaitDelay = "/", time.Second // it must import nothing from the current folder
	if absolute, err := filepath.Abs(command.Path); err == nil {
		command.Path, command.Args[0] = absolute, absolute
	}
	says, err := command.Output()
	if err != nil {
		return Python{}, words.Error("engine.not_python", path, err)
	}
	fields := strings.SplitN(strings.TrimSpace(string(says)), " ", 3)
	if len(fields) < 3 || fields[0] != "CPython" {
		return Python{}, words.Error("engine.not_cpython", path)
	}
	return Python{Path: fields[2], Version: minorOf(fields[1]), Release: fields[1]}, nil
}

// Find returns the installed interpreter that is most like a version. It prefers
// the same minor version, and then the same behaviour: for "3.13" it passes over
// 3.13.0 if there is a later release. At worst it takes one of the same costs.
func Find(ctx context.Context, version string) (Python, error) {
	wanted, known := spec.ProfileOf(version)
	version = minorOf(version)
	paths := candidates()
	for _, exact := range []bool{true, false} {
		var nearest Python
		for _, path := range paths {
			named := strings.TrimPrefix(filepath.Base(path), "python")
			if !known || exact != (named == version) || !hasCostsOf(named, wanted) || !recorder.Supports(named) {
				continue
			}
			// A shim may fail, and a free-threaded build also goes by the plain name.
			python, err := Inspect(ctx, path)
			switch {
			case err != nil || python.Version != named:
			case python.profile() == wanted:
				return python, nil
			case nearest.Path == "":
				nearest = python
			}
		}
		if nearest.Path != "" {
			return nearest, nil
		}
	}
	return Python{}, words.Error("engine.no_python", version)
}

func hasCostsOf(version string, wanted spec.Profile) bool {
	profile, known := spec.ProfileOf(version)
	return known && profile.Behaviour().SpeedOf == wanted.Behaviour().SpeedOf
}

func minorOf(version string) string {
	return regexp.MustCompile(`^(\d+\.\d+).*?(t?)$`).ReplaceAllString(version, "$1$2")
}

// candidates lists the executables that are named for a version.
func candidates() []string {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	root := os.Getenv("PYENV_ROOT")
	if root != "" {
		dirs = append(dirs, filepath.Join(root, "versions/*/bin"))
	}
	if home, err := os.UserHomeDir(); err == nil {
		dirs = append(dirs, filepath.Join(home, ".pyenv/versions/*/bin"), filepath.Join(home, ".local/share/uv/python/*/bin"))
		list, _ := os.ReadFile(filepath.Join(home, ".conda/environments.txt")) // most people have none
		for environment := range strings.Lines(string(list)) {
			dirs = append(dirs, filepath.Join(strings.TrimSpace(environment), "bin"))
		}
	}
	name := regexp.MustCompile(`^/.*/python[23]\.\d+t?$`)
	var paths []string
	for _, dir := range dirs {
		found, _ := filepath.Glob(filepath.Join(dir, "python[23].*")) // a bad pattern matches nothing
		paths = append(paths, slices.DeleteFunc(found, func(path string) bool { return !name.MatchString(path) })...)
	}
	return paths
}

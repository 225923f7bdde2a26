package cli

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
)

const (
	anothersDescriptor = -1
	mostLinks          = 40 // as in Linux
)

// A location is where a name leads: to a path, or to a descriptor that some process has open.
type location struct {
	// path is absolute and has no symbolic links. The file need not exist.
	path         string
	isDescriptor bool
	descriptor   int
}

// locate follows links one at a time. filepath.EvalSymlinks would go from /dev/stdout
// right through to the log that the shell has opened, and fails at a link to a new file.
func locate(name string) (location, error) {
	descriptors := regexp.MustCompile(`^(?:/dev|/proc/(\d+)(?:/task/\d+)?)/fd/(\d+)$`)
	for range mostLinks {
		folder, base := filepath.Split(name)
		folder, err := realFolder(cmp.Or(folder, "."))
		if err != nil {
			return location{}, err
		}
		path := filepath.Join(folder, base)
		match := descriptors.FindStringSubmatch(path)
		if match != nil {
			descriptor, err := strconv.Atoi(match[2])
			process := match[1]
			if process != "" && process != strconv.Itoa(os.Getpid()) {
				descriptor = anothersDescriptor
			}
			return location{isDescriptor: true, descriptor: descriptor}, err
		}
		name, _ = os.Readlink(path) // An error says that it is no link.
		if name == "" {
			return location{path: path}, nil
		}
		if !filepath.IsAbs(name) {
			name = folder + string(filepath.Separator) + name // Join would take "link/.." for ".".
		}
	}
	return location{}, syscall.ELOOP
}

func realFolder(name string) (string, error) {
	name, err := filepath.EvalSymlinks(name)
	if err != nil {
		return "", err
	}
	if strings.HasPrefix(name, "..") {
		// Abs would go up from $PWD, which may have links in it.
		here, err := realFolder(".")
		return filepath.Join(here, name), err
	}
	name, err = filepath.Abs(name)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(name)
}

package probe

import (
	"bytes"
	"crypto/sha256"
	"debug/elf"
	"embed"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"

	"github.com/google/renameio/v2"
	"golang.org/x/sys/unix"

	"gilscope/internal/words"
)

//go:embed c/*.so
var probes embed.FS

// Install puts the probe where the dynamic loader can read it. The file
// stays: a static launcher may start a program long after the recording has ended.
func Install() (string, error) {
	probe, err := probes.ReadFile("c/linux-" + runtime.GOARCH + ".so")
	if err != nil {
		return "", err
	}
	// AddressSanitizer ends a program unless the first library has "libasan.so" in its name, lest
	// that one keep calls from it. The probe passes every call on, so it may safely go by that name.
	name := fmt.Sprintf("probe-%.8x-before-libasan.so", sha256.Sum256(probe))
	var failures error
	for _, dir := range probeDirs() {
		path, err := install(dir, name, probe)
		if err == nil {
			return path, nil
		}
		failures = errors.Join(failures, err)
	}
	return "", words.Error("record.nowhere_for_probe", failures)
}

// probeDirs lists the best first. Root's programs may become other users, who cannot look into its home.
func probeDirs() (dirs []string) {
	if os.Geteuid() == 0 {
		dirs = append(dirs, "/var/cache/gilscope")
	}
	if cache, err := os.UserCacheDir(); err == nil {
		dirs = append(dirs, filepath.Join(cache, "gilscope"))
	}
	return append(dirs, filepath.Join(os.TempDir(), fmt.Sprintf("gilscope-%d", os.Geteuid())))
}

// install returns the probe's path, which has no symbolic link in it.
func install(dir, name string, probe []byte) (string, error) {
	dir, err := filepath.Abs(dir)
	if err == nil {
		err = os.MkdirAll(dir, 0o755)
	}
	if err != nil {
		return "", err
	}
	// The folder itself may not be a link: anyone can plant one in /tmp.
	parent, err := filepath.EvalSymlinks(filepath.Dir(dir))
	if err != nil {
		return "", err
	}
	dir = filepath.Join(parent, filepath.Base(dir))
	var mount unix.Statfs_t
	err = errors.Join(checkOwners(dir), unix.Statfs(dir, &mount))
	switch {
	case err != nil:
		return "", words.Error("words.about", dir, err)
	case mount.Flags&unix.ST_NOEXEC != 0:
		return "", words.Error("record.noexec", dir)
	case strings.ContainsAny(dir, " :$"):
		return "", words.Error("record.bad_preload_path", dir)
	}
	path := filepath.Join(dir, name)
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, probe) {
		return path, nil
	}
	// Every user may read it, whatever the umask.
	return path, errors.Join(os.Chmod(dir, 0o755), renameio.WriteFile(path, probe, 0o644, renameio.IgnoreUmask()))
}

// checkOwners makes sure that only this user and root can change a folder, or move any above it.
func checkOwners(dir string) error {
	var root syscall.Stat_t // in a user namespace, root has another number
	if err := syscall.Stat("/", &root); err != nil {
		return err
	}
	for path := dir; path != "/"; path = filepath.Dir(path) {
		var status syscall.Stat_t
		if err := syscall.Lstat(path, &status); err != nil {
			return err
		}
		above := path != dir
		trusted := int(status.Uid) == os.Geteuid() || above && status.Uid == root.Uid
		shared := status.Mode&0o022 != 0 && (!above || status.Mode&syscall.S_ISVTX == 0)
		if !trusted || shared {
			return words.Error("record.replaceable_probe", path)
		}
	}
	return nil
}

// IsForeign reports whether a program is built for another machine, so that its loader would complain of the probe.
func IsForeign(path string) bool {
	program, err := elf.Open(path)
	if err != nil {
		return false
	}
	defer program.Close()
	machines := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}
	return program.Class != elf.ELFCLASS64 || program.Machine != machines[runtime.GOARCH]
}

// Preload adds the probe to an environment, as c/environment.c describes. It goes
// before any other preloaded library, which might otherwise keep the GIL's calls from it.
func Preload(environment []string, probe, ring string) []string {
	const preload = "LD_PRELOAD="
	own := slices.IndexFunc(environment, func(entry string) bool { return strings.HasPrefix(entry, preload) })
	if own >= 0 {
		environment[own] = preload + probe + ":" + strings.TrimPrefix(environment[own], preload)
	} else {
		environment = append(environment, preload+probe)
	}
	return append(environment, "GILSCOPE_RING=0"+ring)
}

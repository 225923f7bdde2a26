//go:build unix

package cli

import (
	"os"

	"golang.org/x/sys/unix"

	"gilscope/internal/words"
)

// duplicate shares a descriptor that gilscope was started with. Opening its name
// would not share its position, so whoever wrote next would write over the output.
func duplicate(descriptor int) (*os.File, error) {
	flags, flagsErr := unix.FcntlInt(uintptr(descriptor), unix.F_GETFD, 0)
	mode, modeErr := unix.FcntlInt(uintptr(descriptor), unix.F_GETFL, 0)
	// Those that close on exec are gilscope's own.
	if flagsErr != nil || modeErr != nil || flags&unix.FD_CLOEXEC != 0 || mode&unix.O_ACCMODE == unix.O_RDONLY {
		return nil, words.Error("cli.not_writable")
	}
	copied, err := unix.FcntlInt(uintptr(descriptor), unix.F_DUPFD_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(copied), "output"), nil
}

// isDeleted reports whether an open file has no name left.
func isDeleted(file *os.File) bool {
	var status unix.Stat_t
	return unix.Fstat(int(file.Fd()), &status) == nil && status.Nlink == 0
}

// checkWritable fails for a file that its owner has protected.
func checkWritable(path string) error { return unix.Access(path, unix.W_OK) }

// renameOpen renames a file that is open.
func renameOpen(_ *os.File, from, to string) error { return os.Rename(from, to) }

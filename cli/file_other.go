//go:build !unix

package cli

import (
	"errors"
	"os"
)

func duplicate(int) (*os.File, error) { return nil, errors.ErrUnsupported }

// isDeleted is false, since Windows deletes no file that is open.
func isDeleted(*os.File) bool { return false }

// checkWritable passes, since Windows itself will not replace a read-only file.
func checkWritable(string) error { return nil }

// renameOpen closes the file, since Windows renames none that is open.
func renameOpen(file *os.File, from, to string) error {
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(from, to)
}

package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gilscope/internal/words"
)

const (
	draftSuffix = ".partial"
	// stemBytes leaves room for a suffix in the 255 bytes that a file's name may have.
	stemBytes = 220
)

var errTampered = words.Error("cli.file_changed")

// A draft is a file that is being written. It stays open until it is in place,
// so its contents outlast anything that happens to its name or its folder.
type draft struct {
	file    *os.File
	path    string
	written int64
	placed  bool
}

// newDraft begins the file that is to replace the one at path, with the same
// permissions. A killed process leaves its draft, so that is named to be found.
func newDraft(path string) (*draft, error) {
	earlier, err := os.Stat(path)
	if err != nil {
		return createNumbered(path, draftSuffix, 0o666)
	}
	if err := checkWritable(path); err != nil {
		return nil, err
	}
	d, err := createNumbered(path, draftSuffix, earlier.Mode().Perm())
	if err == nil {
		_ = d.file.Chmod(earlier.Mode().Perm()) // It only undoes the umask, and some file systems have no modes.
	}
	return d, err
}

// create makes a file where there is none.
func create(path string, mode fs.FileMode) (*draft, error) {
	// Appending lets the size show that the file was emptied: a plain write would leave a hole.
	file, err := os.OpenFile(path, os.O_RDWR|os.O_APPEND|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	return &draft{file: file, path: path}, nil
}

// createNumbered makes the first of STEM.SUFFIX, STEM.2.SUFFIX and so on that is not taken.
func createNumbered(stem, suffix string, mode fs.FileMode) (*draft, error) {
	folder, base := filepath.Split(stem)
	if len(base) > stemBytes {
		stem = folder + strings.ToValidUTF8(base[:stemBytes], "")
	}
	d, err := create(stem+suffix, mode)
	for n := 2; errors.Is(err, fs.ErrExist); n++ {
		d, err = create(fmt.Sprintf("%s.%d%s", stem, n, suffix), mode)
	}
	return d, err
}

func (d *draft) Write(data []byte) (int, error) {
	n, err := d.file.Write(data)
	d.written += int64(n)
	return n, err
}

// isAt reports whether the path names this very file.
func (d *draft) isAt(path string) bool {
	named, _ := os.Lstat(path)
	return os.SameFile(named, statOf(d.file))
}

// moveTo gives the draft its final name, in place of any file there.
func (d *draft) moveTo(path string) error {
	info, err := d.file.Stat()
	if err != nil {
		return err
	}
	if info.Size() != d.written {
		return errTampered
	}
	if !d.isAt(d.path) || filepath.Dir(path) != filepath.Dir(d.path) {
		if err := d.copyBeside(path, info.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := d.file.Sync(); err != nil {
		return err
	}
	if err := renameOpen(d.file, d.path, path); err != nil {
		return err
	}
	d.path, d.placed = path, true
	return nil
}

// copyBeside replaces the draft with a copy in the path's folder, which it makes if that is gone.
func (d *draft) copyBeside(path string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	copied, err := createNumbered(path, draftSuffix, mode)
	if err != nil {
		return err
	}
	if _, err := io.Copy(copied, io.NewSectionReader(d.file, 0, d.written)); err != nil {
		copied.discard()
		return err
	}
	d.discard()
	*d = *copied
	return nil
}

// discard closes the file, and removes it unless it is in place or its name has gone to another.
func (d *draft) discard() {
	anothers := statOf(d.file) != nil && !d.isAt(d.path)
	_ = d.file.Close() // What is kept has been synced.
	if !d.placed && !anothers {
		_ = os.Remove(d.path)
	}
}

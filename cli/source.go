package cli

import (
	"io"
	"io/fs"
	"os"
)

// headBytes of a pipe are enough to tell which file is being sent through it.
const headBytes = 64 << 10

// A source is a file that a command reads.
type source struct {
	name string
	in   io.Reader
	file *os.File    // nil unless it is to be closed
	info fs.FileInfo // nil if it is no file
	head []byte      // kept unless it is a regular file
}

// open is openFile, or standard input for "-".
func (a *app) open(name string) (*source, error) {
	if name != "-" {
		return a.openFile(name)
	}
	s := &source{name: "standard input", in: a.stdin, info: statOf(a.stdin)}
	a.inputs = append(a.inputs, s)
	return s, nil
}

// openFile opens an input, and keeps every later output from overwriting it.
func (a *app) openFile(name string) (*source, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	s := &source{name: name, in: file, file: file, info: statOf(file)}
	a.inputs = append(a.inputs, s)
	return s, nil
}

// protect keeps every later output from overwriting a file that another program may read. Its info may be nil.
func (a *app) protect(name string, info fs.FileInfo) {
	a.inputs = append(a.inputs, &source{name: name, info: info})
}

func (s *source) Read(buffer []byte) (int, error) {
	n, err := s.in.Read(buffer)
	if s.info == nil || !s.info.Mode().IsRegular() {
		s.head = append(s.head, buffer[:min(n, headBytes-len(s.head))]...)
	}
	return n, err
}

func (s *source) Close() {
	if s.file != nil {
		_ = s.file.Close() // It was only read.
	}
}

// cameFrom reports whether the output is this file, by any name or link, or was piped in, as by cat.
func (s *source) cameFrom(o *output) bool {
	switch {
	case o.existing == nil || !o.existing.Mode().IsRegular():
		return false
	case len(s.head) == 0:
		return os.SameFile(s.info, o.existing)
	}
	return int64(len(s.head)) == min(o.existing.Size(), headBytes) && startsWith(o.name, s.head)
}

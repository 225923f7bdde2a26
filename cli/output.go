package cli

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

const traceExtension = ".gil"

// An output is what an -o names, which is one of two things. A file is replaced
// by a draft, whole or not at all. A stream (a descriptor, a pipe or a device)
// is added to, and never truncated or replaced.
type output struct {
	location
	name     string      // as the user gave it
	existing fs.FileInfo // nil if there is nothing yet
	// standard is standard output or error, if the name is any of theirs.
	standard io.Writer
}

// output finds what a name stands for, and refuses one of the inputs that have been opened.
func (a *app) output(name string) (*output, error) {
	o := &output{name: name}
	var err error
	switch name {
	case "":
		return nil, badInput("cli.empty_output")
	case "-":
		o.name, o.existing = "standard output", statOf(a.stdout)
		o.location = location{isDescriptor: true, descriptor: 1}
	default:
		o.location, err = locate(name)
		o.existing, _ = os.Stat(name) // Opening it meets the same error.
	}
	if err != nil && !o.isStream() {
		return nil, o.failure(err)
	}
	switch {
	case o.is(1, a.stdout):
		o.standard = a.stdout
	case o.is(2, a.stderr):
		o.standard = a.stderr
	}
	for _, in := range a.inputs {
		if in.cameFrom(o) {
			return nil, badInput("cli.overwrites_input", in.name)
		}
	}
	return o, nil
}

// traceOutput is output for a trace, which can share a stream with nothing else. Which
// files a program will read cannot be known, so a trace replaces nothing but a trace.
func (a *app) traceOutput(name string) (*output, error) {
	o, err := a.output(name)
	switch {
	case err != nil:
		return nil, err
	case o.standard != nil:
		return nil, badInput("cli.trace_to_terminal")
	case o.isStream() || o.existing == nil || o.existing.Size() == 0:
	case !strings.EqualFold(filepath.Ext(o.path), traceExtension) && !startsWith(o.path, []byte(trace.Magic)):
		return nil, badInput("cli.overwrites_other", name)
	}
	return o, nil
}

// is reports whether the output is one of gilscope's standard streams, by its number or as the same file.
func (o *output) is(descriptor int, stream io.Writer) bool {
	if o.isDescriptor && o.descriptor == descriptor {
		return true
	}
	// Any number of writers can share /dev/null.
	return os.SameFile(o.existing, statOf(stream)) && o.existing.Mode()&fs.ModeCharDevice == 0
}

func (o *output) isStream() bool {
	return o.isDescriptor || o.standard != nil || o.existing != nil && !o.existing.Mode().IsRegular()
}

func (o *output) openStream() (*os.File, error) {
	if o.isDescriptor && o.descriptor != anothersDescriptor {
		return duplicate(o.descriptor)
	}
	return os.OpenFile(o.name, os.O_WRONLY|os.O_APPEND, 0)
}

func (o *output) failure(err error) error {
	return words.Error("cli.cannot_write", o.name, withoutPath(err))
}

// writeFile has write make the output of that name. "-" is standard output.
func (a *app) writeFile(name string, write func(io.Writer) error) error {
	o, err := a.output(name)
	if err != nil {
		return err
	}
	return o.write(write)
}

func (o *output) write(write func(io.Writer) error) error {
	switch {
	case o.standard != nil:
		return o.writeTo(o.standard, write)
	case o.isStream():
		stream, err := o.openStream()
		if err != nil {
			return o.failure(err)
		}
		return errors.Join(o.writeTo(stream, write), stream.Close())
	}
	draft, err := newDraft(o.path)
	if err != nil {
		return o.failure(err)
	}
	defer draft.discard()
	if err := o.writeTo(draft, write); err != nil {
		return err
	}
	if err := draft.moveTo(o.path); err != nil {
		return o.failure(err)
	}
	return nil
}

// writeTo buffers the writes, and names the output in their errors.
func (o *output) writeTo(out io.Writer, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(namedWriter{out, o}, 256<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

type namedWriter struct {
	io.Writer
	output *output
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.Writer.Write(data)
	if err != nil {
		err = w.output.failure(err)
	}
	return n, err
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// statOf returns nil for a stream that is no file.
func statOf(stream any) fs.FileInfo {
	file, _ := stream.(*os.File)
	info, _ := file.Stat()
	return info
}

func startsWith(path string, prefix []byte) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(prefix))
	_, err = io.ReadFull(file, head)
	return err == nil && bytes.Equal(head, prefix)
}

// withoutPath is for a message that already names the file.
func withoutPath(err error) error {
	if fault, is := errors.AsType[*fs.PathError](err); is {
		return fault.Err
	}
	if fault, is := errors.AsType[*os.LinkError](err); is {
		return fault.Err
	}
	return err
}

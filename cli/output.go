package cli

import (
	"bufio"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

const draftSuffix = ".partial"

// writeFile has write make a file, or standard output if the path is "-". The
// file appears whole or not at all, and an earlier one is untouched until then.
func (a *app) writeFile(path string, write func(io.Writer) error) error {
	if path == "-" {
		return writeBuffered(a.stdout, write)
	}
	err := replaceFile(path, write)
	if fault, is := errors.AsType[*fs.PathError](err); is && filepath.Ext(fault.Path) == draftSuffix {
		return fmt.Errorf("cannot write %s: %w", path, fault.Err)
	}
	return err
}

func replaceFile(path string, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	earlier, err := os.Stat(path)
	exists := err == nil
	if exists && !earlier.Mode().IsRegular() {
		// A device or a pipe must be written to, not replaced.
		stream, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return err
		}
		return errors.Join(writeBuffered(stream, write), stream.Close())
	}

	// A killed process leaves its draft, so that is named to be found.
	name := fmt.Sprintf("%.50s.%.8s%s", filepath.Base(path), rand.Text(), draftSuffix)
	draft, err := os.OpenFile(filepath.Join(filepath.Dir(path), name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if exists {
		if err := draft.Chmod(earlier.Mode().Perm()); err != nil {
			return err
		}
	}
	if err := writeBuffered(draft, write); err != nil {
		return err
	}
	if err := errors.Join(draft.Sync(), draft.Close()); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

func writeBuffered(out io.Writer, write func(io.Writer) error) error {
	buffered := bufio.NewWriterSize(out, 256<<10)
	if err := write(buffered); err != nil {
		return err
	}
	return buffered.Flush()
}

func writeJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// refuseOverwrite fails if an output would replace its own input.
func refuseOverwrite(input, output string) error {
	in, inErr := os.Stat(input)
	out, outErr := os.Stat(output)
	if inErr == nil && outErr == nil && in.Mode().IsRegular() && os.SameFile(in, out) {
		return badInput("-o would overwrite the input, %s", input)
	}
	return nil
}

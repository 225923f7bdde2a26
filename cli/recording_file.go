package cli

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A programOutcome is how the program stood when its recording ended. It decides what becomes of an earlier recording.
type programOutcome int

const (
	// programWell has succeeded, was asked to stop, or goes on. The earlier recording is replaced.
	programWell programOutcome = iota
	// programFailed moves the earlier recording aside.
	programFailed
	// programFailedAtStart leaves the earlier recording its name.
	programFailedAtStart
)

// A recordingFile is where a recording goes. A recording cannot be made again,
// so it is kept whatever the program does to the file, under another name if need be.
type recordingFile struct {
	*trace.Writer
	output *output
	// One of these is nil.
	stream *os.File
	draft  *draft
	warn   func(id words.ID, values ...any)
}

// createRecordingFile writes in place, so that even a killed gilscope leaves a
// trace, unless that would spoil an earlier file.
func (a *app) createRecordingFile(o *output) (*recordingFile, error) {
	f := &recordingFile{output: o, warn: a.warn}
	var out io.Writer
	var err error
	switch {
	case o.isStream():
		f.stream, err = o.openStream()
		out = f.stream
	case o.existing == nil:
		f.draft, err = create(o.path, 0o666)
		out = f.draft
	default:
		f.draft, err = newDraft(o.path)
		out = f.draft
	}
	if err != nil {
		return nil, badInput("words.plain", o.failure(err))
	}
	f.Writer = trace.NewWriter(namedWriter{out, o})
	return f, nil
}

// name is where the recording is now, as the user would write it.
func (f *recordingFile) name() string {
	if f.draft == nil {
		return f.output.name
	}
	return f.shorten(f.draft.path)
}

// shorten spells a path as the user spelt the output, if that still leads there.
func (f *recordingFile) shorten(path string) string {
	folder, _ := filepath.Split(f.output.name)
	for _, name := range []string{f.output.name, folder + filepath.Base(path)} {
		found, _ := locate(name)
		if found.path == path {
			return name
		}
	}
	return path
}

// save gives a whole recording its name.
func (f *recordingFile) save(outcome programOutcome) error {
	if f.draft == nil {
		return f.stream.Close()
	}
	path := f.output.path
	there, _ := os.Lstat(path)
	earlier := f.output.existing
	switch {
	case there == nil || f.draft.isAt(path):
	case !os.SameFile(there, earlier) || there.Size() != earlier.Size() || !there.ModTime().Equal(earlier.ModTime()):
		return f.rescue(f.output.failure(words.Error("record.name_taken")))
	case earlier.Size() == 0:
	case outcome == programFailedAtStart:
		f.warn("record.earlier_untouched", f.output.name)
		return f.rescueIf(withNewName(path, "failed", f.draft.moveTo))
	case outcome == programFailed:
		if err := withNewName(path, "earlier", f.moveEarlierTo); err != nil {
			return f.rescueIf(err)
		}
	}
	return f.rescueIf(f.draft.moveTo(path))
}

func (f *recordingFile) moveEarlierTo(path string) error {
	err := os.Rename(f.output.path, path)
	if err == nil {
		f.warn("record.earlier_kept", f.shorten(path))
	}
	return err
}

// restore saves the recording again if it has been deleted, as a program that outlasts --duration may do.
func (f *recordingFile) restore() error {
	if f.draft == nil || !isDeleted(f.draft.file) {
		return nil
	}
	if err := f.save(programWell); err != nil {
		return err
	}
	f.warn("record.rewritten", f.name())
	return nil
}

func (f *recordingFile) rescueIf(err error) error {
	if err == nil {
		return nil
	}
	return f.rescue(f.output.failure(err))
}

// rescue keeps a recording that cannot have its name, and adds to the error where it is.
func (f *recordingFile) rescue(why error) error {
	if f.draft == nil {
		return why
	}
	if errors.Is(why, errTampered) {
		f.draft.placed = true // It holds the other program's data now.
		return why
	}
	f.draft.placed = f.draft.isAt(f.draft.path)
	base := filepath.Base(f.output.path)
	for _, folder := range []string{filepath.Dir(f.output.path), ".", os.TempDir()} {
		if !f.draft.placed {
			_ = withNewName(filepath.Join(folder, base), "saved", f.draft.moveTo) // The next folder may do.
		}
	}
	if !f.draft.placed {
		return words.Error("record.not_saved", why)
	}
	return words.Error("record.saved_elsewhere", why, f.name())
}

// close removes a file that was neither saved nor rescued.
func (f *recordingFile) close() {
	if f.draft == nil {
		_ = f.stream.Close() // save has reported any error that matters.
	} else {
		f.draft.discard()
	}
}

// withNewName has move put a file at a name that no other has, such as app.LABEL.gil for app.gil.
func withNewName(path, label string, move func(to string) error) error {
	extension := filepath.Ext(path)
	reserved, err := createNumbered(strings.TrimSuffix(path, extension)+"."+label, extension, 0o600)
	if err != nil {
		return err
	}
	defer reserved.discard()
	return move(reserved.path)
}

package cli

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"gilscope/sim/trace"
)

// A recording is the Sink that feeds the file and the live page, if there are such.
type recording struct {
	meta   *trace.Meta
	events int

	path   string
	file   *os.File
	writer *trace.Writer

	mutex sync.Mutex
	page  trace.Sink
	ended chan error
}

func newRecording(page trace.Sink) *recording {
	return &recording{page: page, ended: make(chan error, 1)}
}

// create opens the file. It is written in place, so that even a killed gilscope
// leaves a trace, unless that would spoil an earlier file: then it is a draft beside it.
func (r *recording) create(path string) (err error) {
	if r.path = path; path == "" {
		return nil
	}
	flags, mode := os.O_TRUNC, os.FileMode(0o666)
	if earlier, err := os.Stat(path); err == nil && earlier.Mode().IsRegular() {
		if r.path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		path, flags, mode = r.path+draftSuffix, os.O_EXCL, earlier.Mode().Perm()
	}
	// A draft that is there already is all that is left of a recording that failed, or belongs to one under way.
	for n := 2; ; n++ {
		if r.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flags, mode); !errors.Is(err, fs.ErrExist) {
			break
		}
		path = fmt.Sprintf("%s.%d%s", r.path, n, draftSuffix)
	}
	if err != nil {
		return badInput("cannot write %s: %w", path, withoutPath(err))
	}
	r.writer = trace.NewWriter(r.file)
	return nil
}

func (r *recording) Describe(meta *trace.Meta) {
	r.meta = meta
	if r.writer != nil {
		r.writer.Describe(meta)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.page != nil {
		r.page.Describe(meta)
	}
}

func (r *recording) Write(events []trace.Event) error {
	if r.writer != nil {
		if err := r.writer.Write(events); err != nil {
			return fmt.Errorf("cannot write %s: %w. The recording has stopped, and the program goes on", r.file.Name(), withoutPath(err))
		}
	}
	r.events += len(events)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.page != nil && r.page.Write(events) != nil {
		r.page = nil // the page's run reports its own failure
	}
	return nil
}

// showUntil feeds the page until the recording ends or the context is done.
func (r *recording) showUntil(ctx context.Context) (err error) {
	select {
	case err = <-r.ended:
	case <-ctx.Done():
		err = ctx.Err()
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.page = nil
	return err
}

// finish closes the file, and keeps it if it has any events. It returns why the recording failed, if it did.
func (r *recording) finish(err error) error {
	defer func() { r.ended <- err }()
	if r.file == nil {
		return err
	}
	info, statErr := r.file.Stat()
	switch err = errors.Join(err, statErr, r.file.Close()); {
	case statErr != nil || !info.Mode().IsRegular():
	case r.events == 0:
		err = errors.Join(err, os.Remove(r.file.Name()))
	case err != nil:
		err = fmt.Errorf("%w. What was recorded until then is in that file", err)
	case r.file.Name() != r.path:
		err = os.Rename(r.file.Name(), r.path)
	}
	return err
}

// withoutPath is for a message that already names the file.
func withoutPath(err error) error {
	if fault, is := errors.AsType[*fs.PathError](err); is {
		return fault.Err
	}
	return err
}

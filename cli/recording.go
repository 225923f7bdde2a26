package cli

import (
	"context"
	"sync"
	"syscall"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A recording is the Sink that feeds the file and the live page, if there are such.
type recording struct {
	meta   *trace.Meta
	events int
	ending trace.Ending
	file   *recordingFile
	saved  trace.Sink // writes to the file

	mutex sync.Mutex
	page  trace.Sink
	ended chan error
}

func newRecording(file *recordingFile, page trace.Sink) *recording {
	return &recording{file: file, saved: file, page: page, ended: make(chan error, 1)}
}

func (r *recording) Describe(meta *trace.Meta) {
	r.meta = meta
	if r.file != nil {
		r.saved.Describe(meta)
	}
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.page != nil {
		r.page.Describe(meta)
	}
}

func (r *recording) Write(events []trace.Event) error {
	if r.file != nil {
		if err := r.saved.Write(events); err != nil {
			return words.Error("record.stopped", err)
		}
	}
	r.events += len(events)
	last := len(events) - 1
	if last >= 0 && events[last].Kind == trace.End {
		r.ending = trace.Ending(events[last].Detail)
	}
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

// finish keeps the file if it has any events. It returns why the recording failed, if it did.
// wait gives the program's exit code, and is called only if the program has ended.
func (r *recording) finish(err error, wait func() int) error {
	switch {
	case r.file == nil || r.events == 0:
	case err != nil:
		err = r.file.rescue(err)
	case r.ending == trace.TimeUp:
		err = r.file.save(programWell)
	default:
		err = r.file.save(r.outcome(wait()))
	}
	r.ended <- err
	return err
}

// outcome judges a program that has ended. Python exits with 1 or 2 if it cannot find,
// compile or import its program, and has by then started no thread.
func (r *recording) outcome(code int) programOutcome {
	const signalled = 128
	switch code {
	case exitDone, signalled + int(syscall.SIGINT), signalled + int(syscall.SIGTERM):
		return programWell
	case 1, 2:
		if len(r.meta.Threads) <= len(r.meta.Interpreters) {
			return programFailedAtStart
		}
	}
	return programFailed
}

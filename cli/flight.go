package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
	"gilscope/trace/flight"
)

const (
	flightBytes = 256 << 20
	// maxAutomaticSaves keeps a program that is always late from filling the disk.
	maxAutomaticSaves = 20
)

// A flightRecorder is a Sink that keeps only the last part of a recording. It saves that
// as a numbered file after a long delay, or when it is asked, and at the end gives it to final.
type flightRecorder struct {
	app             *app
	name            string // of the final file
	final           trace.Sink
	last, threshold trace.Time
	saving          sync.WaitGroup

	mutex    sync.Mutex
	ring     *flight.Ring
	examiner *diagnosis.Examiner
	now      trace.Time
	// A save is due for the delay in cause, if that has a length. Delays that began before savedUntil are in a file already.
	cause                 diagnosis.Delay
	due, savedUntil       trace.Time
	number, automatically int
}

func (a *app) newFlightRecorder(file *recordingFile, last, threshold trace.Time) *flightRecorder {
	return &flightRecorder{
		app: a, name: file.output.name, final: file, last: last, threshold: threshold,
		ring: flight.NewRing(last, flightBytes), examiner: diagnosis.New(0, 0),
	}
}

func (f *flightRecorder) Describe(meta *trace.Meta) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.ring.Describe(meta)
	f.examiner.Describe(meta)
}

func (f *flightRecorder) Write(events []trace.Event) error {
	if len(events) == 0 {
		return nil
	}
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if err := errors.Join(f.ring.Write(events), f.examiner.Write(events)); err != nil {
		return err
	}
	latest := events[len(events)-1]
	f.now = latest.At
	f.watch(latest.Kind == trace.End)
	if latest.Kind != trace.End {
		return nil
	}
	return f.ring.Snapshot().Replay(f.final)
}

// watch saves a little after a long delay, so that the file shows how it ended. Files overlap by at most half.
func (f *flightRecorder) watch(ended bool) {
	delay := f.examiner.LongestDelay()
	isNew := f.threshold > 0 && delay.Length >= f.threshold && delay.Start >= f.savedUntil
	if isNew && f.cause.Length == 0 {
		f.due = f.now + min(f.last/4, trace.Second)
		if f.savedUntil > 0 {
			f.due = max(f.due, f.savedUntil+f.last/2)
		}
	}
	if isNew && delay.Length > f.cause.Length {
		f.cause = delay
	}
	if f.cause.Length == 0 || f.now < f.due && !ended {
		return
	}
	f.save(words.New("record.after_delay", f.cause.Thread, f.cause.Length))
	f.cause, f.savedUntil = diagnosis.Delay{}, f.now
	f.automatically++
	if f.automatically == maxAutomaticSaves {
		f.threshold = 0
		f.app.warn("record.enough_saves", maxAutomaticSaves)
	}
}

func (f *flightRecorder) saveOnRequest() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.now > 0 {
		f.save(words.New("record.on_request"))
	}
}

// wait ends the saving, once the files under way are written.
func (f *flightRecorder) wait() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.now = 0
	f.saving.Wait()
}

// save writes on another goroutine, since the recorder must not fall behind.
func (f *flightRecorder) save(why words.Message) {
	snapshot := f.ring.Snapshot()
	file, err := f.createNext()
	if err != nil {
		f.app.warn("record.save_failed", err)
		return
	}
	f.saving.Go(func() {
		defer file.discard()
		err := snapshot.Replay(trace.NewWriter(file))
		if err == nil {
			err = file.moveTo(file.path)
		}
		if err != nil {
			f.app.warn("record.save_failed", err)
			return
		}
		f.app.warn("record.saved_last", snapshot.Length(), file.path, why)
	})
}

// createNext makes app.1.gil for app.gil, or the next number that no file has.
func (f *flightRecorder) createNext() (*draft, error) {
	extension := filepath.Ext(f.name)
	for {
		f.number++
		file, err := create(fmt.Sprintf("%s.%d%s", strings.TrimSuffix(f.name, extension), f.number, extension), 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

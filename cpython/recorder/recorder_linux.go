package recorder

import (
	"cmp"
	"context"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"gilscope/cpython/probe"
	"gilscope/internal/load"
	"gilscope/internal/words"
	"gilscope/trace"
)

// The recorder shares cores with the program, so it wakes seldom and does little.
const (
	visitPeriod   = 50 * time.Millisecond
	busyPeriod    = 10 * time.Millisecond // between drains, while the ring fills fast
	threadsAVisit = 32                    // the rest take turns
	warnAfter     = 3 * time.Second
)

// A Recorder follows one command, and every Python that it starts.
type Recorder struct {
	command *exec.Cmd
	options Options
	ring    *ring
	scanner *scanner
	exited  chan struct{}
	turn    int // the next thread to sample
}

// Start starts the command under the probe. The caller must then call Stream.
func Start(command *exec.Cmd, options Options) (*Recorder, error) {
	if err := Check(); err != nil {
		return nil, err
	}
	room := roomForRing()
	if room < MinBuffer {
		return nil, words.Error("record.file_size_limit", (MinBuffer-room+1023)>>10)
	}
	library, err := probe.Install()
	if err != nil {
		return nil, err
	}
	ring, err := newRing(int(min(cmp.Or(options.Buffer, DefaultBuffer), room)))
	if err != nil {
		return nil, err
	}
	r := &Recorder{command: command, options: options, ring: ring, scanner: newScanner(library), exited: make(chan struct{})}
	if !probe.IsForeign(command.Path) {
		command.Env = probe.Preload(command.Environ(), library, ring.file.Name())
	}
	if options.StandIn {
		err = startStandingIn(command, options, r.exited)
	} else {
		err = command.Start()
	}
	if err != nil {
		ring.free()
		return nil, err
	}
	ring.command = int32(command.Process.Pid)
	go func() {
		_ = command.Wait() // how the program fared is in its ProcessState
		close(r.exited)
	}()
	return r, nil
}

// Wait waits for the program, and returns its exit code: as in a shell, 128
// plus the number of the signal if one ended it.
func (r *Recorder) Wait() int {
	<-r.exited
	status := r.status()
	if status.Signaled() {
		return 128 + int(status.Signal())
	}
	return r.command.ProcessState.ExitCode()
}

// Signal waits for the program, and names the signal that ended it, if one did.
func (r *Recorder) Signal() string {
	<-r.exited
	status := r.status()
	if !status.Signaled() {
		return ""
	}
	return cmp.Or(unix.SignalName(status.Signal()), status.Signal().String())
}

func (r *Recorder) status() syscall.WaitStatus {
	status, _ := r.command.ProcessState.Sys().(syscall.WaitStatus) // on Linux it always is one
	return status
}

// Stream writes the trace to sink until the program ends, the duration is over,
// the context is done or the sink fails. The program then goes on unrecorded.
// If there was nothing to record, sink gets nothing and the error says why.
func (r *Recorder) Stream(ctx context.Context, sink trace.Sink) error {
	defer r.ring.free()
	d := newDecoder(sink, trace.Meta{
		Origin: trace.Measured, Engine: Engine, Machine: machineName(), Program: filepath.Base(r.command.Args[0]),
		Cores: runtime.NumCPU(), UsableCores: runtime.NumCPU(),
	})
	if marks, ok := sink.(MarkSink); ok {
		d.marks, d.verbatim = marks, true
	} else {
		r.ring.stops = newStopWatch()
		defer r.ring.stops.close()
		d.sampler.enabled, d.meta.Probe = true, trace.ProbeWithStacks
		defer d.sampler.close()
	}
	if roomForRing() < cmp.Or(r.options.Buffer, DefaultBuffer) {
		d.note(trace.NotRecorded, "note.buffer_cut",
			len(r.ring.records)*recordBytes>>10)
	}
	d.onProgram(r.ring.command, false)
	d.limit = trace.Time(r.options.Duration)
	sampler := load.NewSampler()
	ending := r.follow(ctx, d, sampler)
	r.ring.stop()
	d.sampleQuota(clock())
	r.ring.drain(d, true)
	d.applyObservations(clock())
	d.advance(clock())
	d.onLoad(sampler.Sample()) // or the time since the last sample would seem idle
	if ending == trace.Finished {
		ending = r.afterExit(d)
	}
	return d.finish(ending)
}

func (r *Recorder) follow(ctx context.Context, d *decoder, sampler *load.Sampler) trace.Ending {
	loads := time.NewTicker(load.ShortestPeriod)
	defer loads.Stop()
	visits := time.NewTicker(visitPeriod)
	defer visits.Stop()
	samples := time.NewTimer(samplePeriod)
	defer samples.Stop()
	warning, soon := time.After(warnAfter), time.After(busyPeriod)
	for d.err == nil && !d.timeUp() {
		before, since := r.ring.taken, time.Now()
		select {
		case <-r.exited:
			return trace.Finished
		case <-ctx.Done():
			return trace.Interrupted
		case <-warning:
			if !d.started() && r.options.Warn != nil {
				r.options.Warn(d.whyEmpty())
			}
		case <-loads.C:
			shares := sampler.Sample()
			r.catchUp(d)
			d.onLoad(shares)
		case <-visits.C:
			r.visit(d)
			d.flush(true)
		case <-samples.C:
			d.sampleQuota(clock())
			samples.Reset(d.sampleStacks(clock))
		case <-soon:
			r.catchUp(d)
		}
		// At this rate, would a quarter of the ring fill between two visits?
		filled := float64(r.ring.taken-before) / float64(len(r.ring.records))
		if 4*filled*visitPeriod.Seconds() > time.Since(since).Seconds() {
			soon = time.After(busyPeriod)
		}
	}
	return trace.TimeUp
}

func (d *decoder) onLoad(shares []float64) {
	if d.started() {
		d.needCores(len(shares))
		d.events = append(d.events, load.Events(d.now, shares)...)
	}
}

// catchUp empties the ring. Only then can the time move on without making a record late.
func (r *Recorder) catchUp(d *decoder) bool {
	now := clock()
	if !r.ring.drain(d, false) {
		return false
	}
	d.applyObservations(now)
	d.advance(now)
	return true
}

// visit samples some threads, and applies the samples after all that came before them.
func (r *Recorder) visit(d *decoder) {
	r.catchUp(d) // to learn of new threads
	var threads [threadsAVisit]*thread
	var samples [threadsAVisit]sample
	n := min(len(d.live), threadsAVisit)
	at := trace.Time(clock() - d.origin)
	for i := range n {
		t := d.live[(r.turn+i)%len(d.live)]
		if t.isQuiet(at) { // any other has just told its state itself
			samples[i] = sampleState(t.process.id, t.id)
		}
		threads[i], samples[i] = t, withTimes(samples[i], t.process.id, t.id)
	}
	r.turn += n
	if !r.catchUp(d) || d.timeUp() {
		return
	}
	for i := range n {
		d.onSample(threads[i], at, samples[i])
	}
	d.giveUpOnReasons(at)
	r.scanner.scan(d)
}

// afterExit closes the lanes of the processes that had no chance to say goodbye.
func (r *Recorder) afterExit(d *decoder) trace.Ending {
	if d.timeUp() {
		return trace.TimeUp
	}
	for _, t := range slices.Clone(d.live) {
		if sampleThread(t.process.id, t.id).gone {
			d.endThread(t)
		}
	}
	if len(d.live) > 0 {
		d.note(trace.NotRecorded, "note.outlived")
	}
	signal := r.Signal()
	if signal != "" {
		d.note(trace.Remark, "note.signalled", signal)
		return trace.Interrupted
	}
	return trace.Finished
}

package host

import (
	"cmp"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sys/unix"

	"gilscope/internal/words"
	"gilscope/sim/pthread"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// An engine is the interp.Engine of real threads.
type engine struct {
	cores   []int // the machine's number for each of the run's cores
	epoch   time.Time
	log     *log
	threads []*thread
	alarms  []alarm // by time; only the clock's thread touches them
	notes   trace.Notes
}

type alarm struct {
	at   time.Duration
	fire func()
}

func newEngine(experiment *spec.Experiment) (*engine, error) {
	var allowed unix.CPUSet
	if err := unix.SchedGetaffinity(0, &allowed); err != nil {
		return nil, words.Error("engine.no_cores", err)
	}
	e := &engine{log: newLog()}
	for core := 0; len(e.cores) < min(experiment.Cores, allowed.Count()); core++ {
		if allowed.IsSet(core) {
			e.cores = append(e.cores, core)
		}
	}
	if len(e.cores) < experiment.Cores {
		e.notes.Add(trace.NotHonoured, "note.fewer_cores", experiment.Cores, len(e.cores))
	}
	return e, nil
}

// start begins the run at time zero, on a thread that then serves as its clock.
func (e *engine) start(first func()) {
	e.epoch = time.Now()
	go func() {
		runtime.LockOSThread()
		first()
		idle := e.NewFutex()
		for len(e.alarms) > 0 {
			next := e.alarms[0]
			e.alarms = e.alarms[1:]
			for e.Now() < next.at {
				idle.Wait(0, pthread.Deadline{At: next.at, Exact: true})
			}
			next.fire()
		}
	}()
}

// Now implements interp.Engine.
func (e *engine) Now() time.Duration { return time.Since(e.epoch) }

// At implements interp.Engine.
func (e *engine) At(when time.Duration, f func()) {
	i, _ := slices.BinarySearchFunc(e.alarms, when+1, func(a alarm, when time.Duration) int { return cmp.Compare(a.at, when) })
	e.alarms = slices.Insert(e.alarms, i, alarm{when, f})
}

// Emit implements interp.Engine.
func (e *engine) Emit(event trace.Event) {
	event.At = trace.Time(e.Now())
	switch event.Kind {
	case trace.Acquire, trace.Step:
		e.threads[event.Thread].noteCore(event.At)
	case trace.Exit:
		e.log.add(e.threads[event.Thread].cpuTime(event.At))
	}
	e.log.add(event)
}

// Stop implements interp.Engine.
func (e *engine) Stop(why trace.Ending) { e.log.add(ending(trace.Time(e.Now()), why)) }

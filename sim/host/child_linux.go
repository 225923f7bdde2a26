package host

import (
	"encoding/json"
	"io"
	"slices"
	"time"

	"gilscope/internal/load"
	"gilscope/sim/interp"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// Child reads an experiment from in, runs it until it ends or in does, and
// writes its trace to out. Its threads are left as they are, so the process
// must exit when it returns.
func Child(in io.Reader, out io.Writer) error {
	var experiment spec.Experiment
	if err := json.NewDecoder(in).Decode(&experiment); err != nil {
		return err
	}
	e, err := newEngine(&experiment)
	if err != nil {
		return err
	}
	program, err := interp.New(&experiment, realMachine(&experiment), e)
	if err != nil {
		return err
	}
	meta := program.Meta()
	meta.Origin, meta.Engine, meta.Machine, meta.Cores = trace.Measured, "host", "this machine", len(e.cores)
	e.prepareThreads(meta)
	meta.Notes = slices.Concat(e.notes, differences(&experiment, meta))
	writer := trace.NewWriter(out)
	writer.Describe(meta)

	e.start(program.Start)
	sampler := load.NewSampler()
	go e.sampleLoad(sampler)
	go func() {
		_, _ = io.Copy(io.Discard, in) // an error ends the input too
		e.Stop(trace.OverBudget)
	}()
	if err := e.collect(writer, sampler); err != nil {
		return err
	}
	return program.Err()
}

// realMachine keeps only the costs of work that the threads merely imitate.
// The kernel and the caches charge for themselves.
func realMachine(experiment *spec.Experiment) spec.Machine {
	m := experiment.MachineProfile()
	m.SystemCall, m.DropReaction, m.CacheRefill, m.CacheMiss, m.Atomic, m.UncontendedGIL = 0, 0, 0, 0, 0, 0
	m.GroupedSignals = true
	return m
}

// differences says where the run is not what the experiment describes.
func differences(experiment *spec.Experiment, meta *trace.Meta) (notes trace.Notes) {
	notes.Add(trace.Remark, "note.host_engine")
	for _, interpreter := range meta.Interpreters {
		if interpreter.Process != 0 {
			notes.Add(trace.NotHonoured, "note.processes_as_threads")
		}
	}
	if experiment.Machine != "linux" || len(experiment.Costs) > 0 {
		notes.Add(trace.NotHonoured, "note.host_machine")
	}
	if experiment.CPUQuota > 0 {
		notes.Add(trace.NotHonoured, "note.no_quota")
	}
	return notes
}

// sampleLoad reports every program's load on the cores that the run uses.
func (e *engine) sampleLoad(sampler *load.Sampler) {
	for range time.Tick(load.ShortestPeriod) {
		shares := e.ownCores(sampler.Sample())
		e.log.add(load.Events(trace.Time(e.Now()), shares)...)
	}
}

func (e *engine) ownCores(all []float64) (shares []float64) {
	if len(all) <= e.cores[len(e.cores)-1] {
		return nil
	}
	for _, core := range e.cores {
		shares = append(shares, all[core])
	}
	return shares
}

// collect writes the log out as it fills, with each thread's processor time now and then.
func (e *engine) collect(sink trace.Sink, sampler *load.Sampler) error {
	const period, cpuTimePeriod = 20 * time.Millisecond, 100 * trace.Millisecond
	alive := make([]bool, len(e.threads))
	var batch []trace.Event
	var now, reported trace.Time
	reportCPUTime := func() {
		for id, t := range e.threads {
			if alive[id] {
				batch = append(batch, t.cpuTime(now))
			}
		}
		reported = now
	}
	for {
		batch = batch[:0]
		for event := range e.log.drain() {
			// A thread reads the clock just before it takes its place in the log.
			now = max(now, event.At)
			event.At = now
			switch event.Kind {
			case trace.Start, trace.Exit:
				alive[event.Thread] = event.Kind == trace.Start
			case trace.End:
				reportCPUTime()
				batch = append(batch, load.Events(now, e.ownCores(sampler.Sample()))...)
				return sink.Write(append(batch, event))
			}
			batch = append(batch, event)
		}
		if now-reported >= cpuTimePeriod {
			reportCPUTime()
		}
		if err := sink.Write(batch); err != nil {
			return err
		}
		if len(batch) < drainLimit {
			time.Sleep(period)
		}
	}
}

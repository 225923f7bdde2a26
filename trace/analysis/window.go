package analysis

import (
	"context"
	"errors"
	"slices"

	"gilscope/trace"
)

// SummarizeRange sums up the part, from one time up to another, of the run that replay writes.
// A wait or hold that crosses an edge counts with its part inside, and a job where
// it finishes. Counters and objects are as they stand at the end of the range.
// A signal that is pending in the range has its whole wait.
//
// One episode is seldom evidence enough, so the findings are not sought anew: they
// are those of the whole run, given by the caller, that have an episode in the range.
func SummarizeRange(ctx context.Context, replay func(trace.Sink) error, from, to trace.Time, findings []Finding) (*Summary, error) {
	w := &window{Analyzer: New(), ctx: ctx, from: from, to: to}
	if err := replay(w); err != nil && !errors.Is(err, errPast) {
		return nil, err
	}
	w.open()
	w.ranged, w.since, w.now = true, from, w.clamp(w.reached)
	s := w.Summary()
	for i := range s.Series {
		// The range lacks its last instant, and all that lies beyond the run.
		s.Series[i] = w.series[i].summary(min(w.to-1, w.reached))
	}
	s.Checksum, s.Ending, s.Partial = "", "range", false
	s.Signals, s.Findings = w.signalsInside.summaries(w.reached), []Finding{}
	for _, f := range findings {
		if slices.ContainsFunc(f.Episodes, w.meets) {
			s.Findings = append(s.Findings, f)
		}
	}
	return s, nil
}

var errPast = errors.New("the range has been read")

// A window shows an Analyzer a run in which all that came before the range
// happened at its first instant, and so took no time.
type window struct {
	*Analyzer
	ctx      context.Context
	from, to trace.Time
	opened   bool
	reached  trace.Time
	sampled  []struct{ cpu, coreWait trace.Time } // when each thread's last samples were taken
	batch    []trace.Event
	// signalsInside have their true times, unlike the Analyzer's.
	signalsInside signalWaits
}

func (w *window) clamp(at trace.Time) trace.Time { return min(max(at, w.from), w.to) }

func (w *window) meets(episode Range) bool {
	start, end := episode.Times()
	return start < w.to && end >= w.from
}

// Describe implements trace.Sink.
func (w *window) Describe(meta *trace.Meta) {
	w.Analyzer.Describe(meta)
	w.sampled = trace.Extend(w.sampled, len(meta.Threads), struct{ cpu, coreWait trace.Time }{})
}

// Write implements trace.Sink.
func (w *window) Write(events []trace.Event) error {
	for _, e := range events {
		w.reached = e.At
		if e.At >= w.from && !w.opened {
			w.open()
		}
		switch e.Kind {
		case trace.Start:
			w.sampled[e.Thread].cpu, w.sampled[e.Thread].coreWait = e.At, e.At
		case trace.CPUTime:
			w.kinds[trace.CPUTime]++
			w.threadTallies[e.Thread].cpu += w.share(&e, &w.sampled[e.Thread].cpu)
			continue
		case trace.CoreWait:
			w.kinds[trace.CoreWait]++
			w.threadTallies[e.Thread].coreWait += w.share(&e, &w.sampled[e.Thread].coreWait)
			continue
		case trace.Timer, trace.JobArrive, trace.JobFinish:
			if e.At < w.to { // A job's age needs its true time.
				w.series[e.Object].observe(&e)
				w.events++
			}
			continue
		case trace.Signal:
			if e.At < w.to {
				w.signalsInside.arrive(&e)
			}
		case trace.SignalHandled:
			w.signalsInside.handle(&e)
		default:
		}
		if e.At < w.to {
			e.At = w.clamp(e.At)
			w.batch = append(w.batch, e)
		}
	}
	w.flush()
	// Only a real run has samples, which may tell of the range long after it.
	if w.reached >= w.to && w.meta.Scheduled && !w.signalsInside.pending() {
		return errPast
	}
	return w.ctx.Err()
}

func (w *window) flush() {
	_ = w.Analyzer.Write(w.batch) // it never fails
	w.batch = w.batch[:0]
}

// share spreads a sample evenly over the time since the last, and returns the range's part.
func (w *window) share(sample *trace.Event, last *trace.Time) trace.Time {
	inside, length := w.clamp(sample.At)-w.clamp(*last), sample.At-*last
	*last = sample.At
	if length == 0 && w.opened && sample.At < w.to {
		return trace.Time(sample.Value)
	}
	return trace.Time(float64(sample.Value) * float64(inside) / float64(max(length, 1)))
}

// open forgets what was counted before the range.
func (w *window) open() {
	if w.opened {
		return
	}
	w.flush()
	w.opened = true
	w.events, w.lost = 0, 0
	w.kinds = [256]int64{trace.CPUTime: w.kinds[trace.CPUTime], trace.CoreWait: w.kinds[trace.CoreWait]}
	for i := range w.threadTallies {
		t := &w.threadTallies[i]
		t.loops, t.failures, t.waits = 0, 0, Histogram{}
	}
	for i := range w.gilTallies {
		w.gilTallies[i].handoffs = 0
	}
	for i := range w.series {
		w.series[i].restart(min(w.from, w.reached+1))
	}
	clear(w.pauses)
	w.signalsInside = slices.DeleteFunc(w.signalsInside, func(wait signalWait) bool { return wait.handled })
}

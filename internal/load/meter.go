package load

import (
	"math"
	"slices"

	"gilscope/trace"
)

// A Sample is the busy share, 0 to 1, of each core between two times.
type Sample struct {
	From, To trace.Time
	Cores    []float64
}

// samplesPerLength is how many samples cover a run of known length. One of
// unknown length starts with samples of firstWidth, and doubles their width
// whenever it would have more than twice that many to its age.
const (
	samplesPerLength = 100
	firstWidth       = trace.Millisecond
)

// A Meter is a trace.Sink that finds the load of a run's cores: exactly if the
// trace has scheduler events, and otherwise from its CoreLoad samples.
type Meter struct {
	// Samples only grows, and its entries never change.
	Samples []Sample

	scheduled   bool
	width       trace.Time
	from, edge  trace.Time
	busy, since []trace.Time // by core; since is idle while no thread is on it
	cores       []int32      // the core of each thread, or idle

	sampled   []float64 // the latest CoreLoad of each core
	sampledAt trace.Time
	pending   bool // sampled is not yet in Samples
}

const idle = -1

// NewMeter returns a meter for a run of the given length, which is zero if unknown.
func NewMeter(length trace.Time) *Meter {
	width := firstWidth
	if length > 0 {
		// An experiment's duration is only a limit: its work may end far sooner.
		width = min(max(length/samplesPerLength, 1), 10*firstWidth)
	}
	return &Meter{width: width, edge: width}
}

// Describe implements trace.Sink.
func (m *Meter) Describe(meta *trace.Meta) {
	m.scheduled = meta.Scheduled
	m.busy = trace.Extend(m.busy, meta.Cores, 0)
	m.since = trace.Extend(m.since, meta.Cores, idle)
	m.sampled = trace.Extend(m.sampled, meta.Cores, 0)
	m.cores = trace.Extend(m.cores, len(meta.Threads), idle)
}

// Write implements trace.Sink.
func (m *Meter) Write(events []trace.Event) error {
	if !m.scheduled {
		m.copySamples(events)
		return nil
	}
	for i := range events {
		e := &events[i]
		for e.At > m.edge {
			m.cut(m.edge)
		}
		switch e.Kind {
		case trace.OnCore:
			m.cores[e.Thread], m.since[e.Object] = e.Object, e.At
		case trace.Preempt, trace.Block, trace.Exit:
			core := m.cores[e.Thread]
			if core != idle {
				m.busy[core] += e.At - m.since[core]
				m.cores[e.Thread], m.since[core] = idle, idle
			}
		case trace.End:
			if e.At > m.from {
				m.cut(e.At)
			}
		default:
		}
	}
	return nil
}

func (m *Meter) cut(at trace.Time) {
	shares := make([]float64, len(m.busy))
	for core, busy := range m.busy {
		if m.since[core] != idle {
			busy += at - m.since[core]
			m.since[core] = at
		}
		shares[core] = float64(busy) / float64(at-m.from)
	}
	clear(m.busy)
	m.Samples = append(m.Samples, Sample{m.from, at, shares})
	if at/m.width >= 2*samplesPerLength {
		m.width *= 2
	}
	m.from, m.edge = at, at+min(m.width, math.MaxInt64-at)
}

// copySamples makes one Sample of the CoreLoad events that share a time.
func (m *Meter) copySamples(events []trace.Event) {
	for i := range events {
		e := &events[i]
		if m.pending && (e.At > m.sampledAt || e.Kind == trace.End) {
			m.Samples = append(m.Samples, Sample{m.from, m.sampledAt, slices.Clone(m.sampled)})
			m.from, m.pending = m.sampledAt, false
		}
		if e.Kind == trace.CoreLoad {
			m.sampled[e.Object] = float64(e.Value) / millionths
			m.sampledAt, m.pending = e.At, true
		}
	}
}

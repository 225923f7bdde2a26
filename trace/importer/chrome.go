package importer

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/go-faster/jx"

	"gilscope/internal/words"
	"gilscope/trace"
)

// An exportImporter reads what chromeWriter wrote. Tracks are known by their tid alone.
type exportImporter struct {
	header struct {
		Format int         `json:"gilscope"`
		Meta   *trace.Meta `json:"meta"`
		From   trace.Time  `json:"from_ns"`
		End    trace.Time  `json:"end_ns"`
		Ending string      `json:"ending"`
		// Preemptions is false in an export from before they were marked.
		Preemptions bool `json:"preemptions"`
	}
	tracks map[int64]*exportTrack
	// marks are those of all threads, so that they stay in time order. Each has its
	// tid as its ref, its kind as its class and its value as its length.
	marks    track
	instants track      // the holds that took no time, of all GILs
	reached  trace.Time // the last end of a slice

	states  map[string]trace.State
	reasons map[string]trace.Reason
}

type exportTrack struct {
	spans track
	loads []trace.Event
}

// byName inverts the String method of one of the trace's enumerations.
func byName[T interface {
	~uint8
	fmt.Stringer
}]() map[string]T {
	values := map[string]T{}
	for value := T(0); value.String() != "invalid"; value++ {
		values[value.String()] = value
	}
	return values
}

func (x *exportImporter) readHeader(d *document, in *jx.Decoder) error {
	text, err := in.Raw()
	if err != nil {
		return err
	}
	bytes, err := trace.DecodingBytes(text)
	if err == nil {
		d.held += bytes
		if err := d.check(); err != nil {
			return err
		}
		err = json.Unmarshal(text, &x.header)
	}
	if err != nil {
		x.header.Meta = nil // another tool's otherData
	}
	return nil
}

func (x *exportImporter) take(d *document, e *chromeEvent) {
	if x.states == nil {
		x.states, x.reasons = byName[trace.State](), byName[trace.Reason]()
	}
	t := trackOf(d, &x.tracks, e.thread)
	slice := span{start: e.at, end: e.at + max(e.length, 0), ref: int32(e.argThread)}
	switch string(e.category) {
	case "thread":
		slice.class, slice.ref = uint8(x.states[string(e.name)]), int32(e.step)
	case "gil":
		slice.class = uint8(x.reasons[string(e.reason)])
		if slice.end == slice.start {
			d.hold(spanBytes + x.instants.add(slice))
			return
		}
	case "load":
		t.loads = append(t.loads, trace.Event{At: e.at, Kind: trace.CoreLoad, Value: min(max(e.millionth, 0), 1e6)})
		d.hold(3 * spanBytes)
		return
	case "mark":
		kind := kindOfMark(e.name)
		if kind != trace.End && e.thread == int64(int32(e.thread)) {
			d.hold(spanBytes + x.marks.add(span{e.at, e.at + trace.Time(max(e.value, 0)), int32(e.thread), uint8(kind)}))
		}
		return
	}
	x.reached = max(x.reached, slice.end)
	d.hold(t.spans.add(slice))
}

// kindOfMark returns End for a mark that is not imported.
func kindOfMark(name []byte) trace.Kind {
	switch string(name) {
	case "failed-wakeup":
		return trace.FailedWake
	case "timeout":
		return trace.Timeout
	case "drop-request":
		return trace.DropRequest
	case "preempted":
		return trace.Preempt
	case "lost":
		return trace.Lost
	}
	return trace.End
}

func (x *exportImporter) history(d *document, broken bool) (*history, error) {
	from := x.header.Meta
	switch {
	case x.header.Format > trace.ChromeFormat:
		return nil, words.Error("file.newer_export", x.header.Format, trace.ChromeFormat)
	case from == nil || x.header.Format < 1:
		return nil, nil
	case x.header.From < 0 || x.header.End < x.header.From:
		return nil, words.Error("file.impossible_range")
	}
	h := &history{start: x.header.From, end: x.header.End, ending: byName[trace.Ending]()[x.header.Ending], meta: trace.Meta{
		Origin: from.Origin, Engine: from.Engine, Python: from.Python, Machine: from.Machine, Program: from.Program,
		Cores: from.Cores, UsableCores: from.UsableCores, SampleInterval: from.SampleInterval, Notes: from.Notes,
		CPUQuota: from.CPUQuota, CPUPeriod: from.CPUPeriod,
		Interpreters: from.Interpreters, Threads: from.Threads, Steps: from.Steps,
		Imported: cmp.Or(from.Imported, trace.FromExport), Unrecorded: from.Unrecorded,
	}}
	// The numbers in the Meta size what follows, so they are judged first.
	judge := trace.NewValidator()
	judge.Describe(&h.meta)
	if judge.Write(nil) != nil {
		return nil, judge.Write(nil)
	}
	h.meta.Notes.Add(trace.NotRecorded, "note.chrome_export")
	if h.start > 0 {
		h.meta.Notes.Add(trace.Remark, "note.export_begins", words.FormatSeconds(h.start.Seconds()))
	}
	x.gather(h, from.Scheduled)
	h.meta.Scheduled, h.marksPreemptions = from.Scheduled, x.header.Preemptions
	switch {
	case !broken:
	case d.shuffled: // any lane may lack any part
		h.meta.Scheduled, h.end = false, max(h.start, min(h.end, x.reached))
	default:
		h.end = max(h.start, min(h.end, d.last))
	}
	return h, nil
}

// gather gives the history its tracks and marks. The tids count from 1 through the GILs, the threads and the cores.
func (x *exportImporter) gather(h *history, scheduled bool) {
	var tid int64
	next := func() *exportTrack {
		tid++
		return cmp.Or(x.tracks[tid], new(exportTrack))
	}
	for range h.meta.Interpreters {
		h.gils = append(h.gils, &next().spans)
	}
	for range h.meta.Threads {
		t := &next().spans
		t.gapless = h.meta.Origin == trace.Simulated // such a thread could not start again after a missing slice
		h.threads = append(h.threads, t)
	}
	h.marks = make([]trace.Event, 0, x.marks.count+x.instants.count)
	for hold := range x.instants.all() {
		if hold.ref >= 0 && int(hold.ref) < len(h.threads) {
			thread := trace.ThreadID(hold.ref)
			h.marks = append(h.marks, trace.Event{At: hold.start, Thread: thread, Kind: trace.Acquire, Detail: hold.class})
		}
	}
	for mark := range x.marks.all() {
		thread := int(mark.ref) - 1 - len(h.gils)
		if thread >= 0 && thread < len(h.threads) {
			h.marks = append(h.marks, trace.Event{
				At: mark.start, Value: int64(mark.end - mark.start), Thread: trace.ThreadID(thread), Kind: trace.Kind(mark.class),
			})
		}
	}
	for core := range int32(h.meta.Cores) {
		t := next()
		h.cores = append(h.cores, &t.spans)
		if !scheduled {
			h.addLoads(core, t.loads)
		}
	}
}

// addLoads moves each sample from the start of its period, where a counter has it, to the end.
func (h *history) addLoads(core int32, samples []trace.Event) {
	slices.SortStableFunc(samples, func(a, b trace.Event) int { return cmp.Compare(a.At, b.At) })
	for i, sample := range samples {
		sample.At, sample.Object = h.end, core
		if i+1 < len(samples) {
			sample.At = samples[i+1].At
		}
		h.marks = append(h.marks, sample)
	}
}

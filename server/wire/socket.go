package wire

import (
	"encoding/json"

	"gilscope/internal/words"
	"gilscope/sim/sweep"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Request is what a client sends on GET ws. A socket follows one thing at a
// time: each request replaces the last, and an empty one only stops it. One with
// only Subscribe or Credit changes the last one's subscription instead.
type Request struct {
	// Run is an experiment, as an object or as YAML in a string.
	Run json.RawMessage `json:"run,omitempty" ts:"Experiment | string"`
	// Engine is model unless given.
	Engine string `json:"engine,omitempty"`
	// Secret is the presenter's. It puts a run ahead of the visitors', and on a shared server real engines need it.
	Secret string `json:"secret,omitempty"`
	// Open is the id of a run that the server holds, such as a recording.
	Open  string        `json:"open,omitempty"`
	Sweep *SweepRequest `json:"sweep,omitempty"`
	// Explore asks for the outcomes of all a program's schedules.
	Explore *ExploreRequest `json:"explore,omitempty"`

	// Tag comes back in every answer, to tell them from those to an earlier request.
	Tag string `json:"tag,omitempty"`
	// View limits the events to a window. Without one, every event is sent.
	View *Window `json:"view,omitempty"`
	// Dense asks for packed messages in place of events.
	Dense bool `json:"dense,omitempty"`
	// Subscribe asks for what a timeline draws. With it, a request that has no View gets no events.
	Subscribe *Subscription `json:"subscribe,omitempty"`
	// Credit is how many more tile messages may be sent. If a run is asked for without it, there is no limit.
	Credit int `json:"credit,omitempty"`
	// Resume goes on from the last message that an earlier socket got for the same request.
	Resume *Resume `json:"resume,omitempty"`
}

// A Window is the part of a run that a client draws. The empty one asks for no events and no loads.
type Window struct {
	From   trace.Time `json:"from_ns,omitempty"`
	To     trace.Time `json:"to_ns,omitempty"`
	Pixels int        `json:"pixels,omitempty"`
}

// Resume is copied from the last Header that had a cursor.
type Resume struct {
	Seq    int64  `json:"seq"`
	Cursor string `json:"cursor"`
}

// A SweepRequest varies one or two settings of an experiment.
type SweepRequest struct {
	Experiment json.RawMessage `json:"experiment" ts:"Experiment | string"`
	Axes       []sweep.Axis    `json:"axes"`
	// Seeds is the number of runs behind each point, 1 unless given.
	Seeds int `json:"seeds,omitempty"`
}

// A Header starts every message from the server, beside its type.
type Header struct {
	// Seq rises by one with each message, across a resume too.
	Seq int64  `json:"seq"`
	Tag string `json:"tag,omitempty"`
	// Cursor says how far the answer to the request has got. Any copy of the server can go on from it.
	Cursor string `json:"cursor,omitempty"`
}

// A Body is the rest of a message.
type Body interface{ Type() string }

// Started is the first answer for a run, and comes again when a recording meets new threads.
type Started struct {
	Run Run `json:"run"`
}

// Events are the next events, in order.
type Events struct {
	Events []Event `json:"events"`
}

// An Event is a trace's event, with names for its thread, kind and detail.
type Event struct {
	At trace.Time `json:"t_ns"`
	// Thread is empty for an event from outside, such as a signal.
	Thread string `json:"thread"`
	Kind   string `json:"kind"`
	// Detail is a release's reason, a step's activity, an allocation's fate or the ending.
	Detail string `json:"detail,omitempty"`
	Object int32  `json:"object,omitempty"`
	Value  int64  `json:"value,omitempty"`
}

// Packed holds six numbers an event: nanoseconds since the one before (or since
// zero, for the first), thread, kind, detail, object and value.
type Packed struct {
	Numbers []int64 `json:"numbers"`
}

// Totals stand in for events where they are denser than a window's pixels.
type Totals struct {
	From trace.Time `json:"from_ns"`
	Bin  trace.Time `json:"bin_ns"`
	// The lists have one exact count for each bin, over all threads.
	Acquires      []int64 `json:"acquires"`
	Releases      []int64 `json:"releases"`
	FailedWakeups []int64 `json:"failed_wakeups"`
}

// Load is the busy share, 0 to 1, of each of the run's cores between From and At.
type Load struct {
	From  trace.Time `json:"from_ns"`
	At    trace.Time `json:"t_ns"`
	Cores []float64  `json:"cores"`
}

// HostLoad is the busy share of each core of the machine that runs the server.
type HostLoad struct {
	Cores []float64 `json:"cores"`
	// Unavailable says why Cores is empty, if it is.
	Unavailable      string        `json:"unavailable,omitempty"`
	UnavailableTexts words.Message `json:"unavailable_texts,omitzero"`
}

// Found is a finding when first established. The summary has its final figures.
type Found struct {
	Finding analysis.Finding `json:"finding"`
}

// Progress says how far a run has been computed. Tiles up to At can be read.
type Progress struct {
	// Share is from 0 to 1, and stays 0 if the end cannot be foreseen.
	Share  float64    `json:"share"`
	At     trace.Time `json:"t_ns"`
	Events int64      `json:"events"`
}

// Done is the last answer for a run, except for those to its subscription.
type Done struct {
	Summary *analysis.Summary `json:"summary"`
	Notes
}

// Reset says that the request could not be resumed: drop what came before, as all is sent again.
type Reset struct {
	Reason string `json:"reason"`
}

// Swept is one finished point of a sweep. They come in any order.
type Swept struct {
	Point sweep.Point `json:"point"`
	// Total is the number of points in the sweep.
	Total int `json:"total"`
	// Axes come with the first point, and have their Text read into Values.
	Axes []sweep.Axis `json:"axes,omitempty"`
}

// SweepDone is the last answer for a sweep.
type SweepDone struct {
	Notes
}

// Type implements Body.
func (Started) Type() string { return "run" }

// Type implements Body.
func (Events) Type() string { return "events" }

// Type implements Body.
func (Packed) Type() string { return "packed" }

// Type implements Body.
func (Totals) Type() string { return "totals" }

// Type implements Body.
func (Load) Type() string { return "load" }

// Type implements Body.
func (HostLoad) Type() string { return "host-load" }

// Type implements Body.
func (Found) Type() string { return "finding" }

// Type implements Body.
func (Progress) Type() string { return "progress" }

// Type implements Body.
func (Done) Type() string { return "done" }

// Type implements Body.
func (Reset) Type() string { return "reset" }

// Type implements Body.
func (Swept) Type() string { return "point" }

// Type implements Body.
func (SweepDone) Type() string { return "sweep-done" }

// Type implements Body.
func (Problem) Type() string { return "error" }

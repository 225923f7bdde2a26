package export

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"strconv"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// loadSamples is about the most points on a simulated core's load counter.
const loadSamples = 1024

// A chromeWriter writes the Trace Event Format, one event a line and in time
// order, so that a file that is cut off still has the start of every track.
//
// Each interpreter is a process, whose first track is its GIL's holder. The
// cores are one more process, and locks and queues another. Thread ids count
// from 1 through the GILs, the threads, the cores and the locks.
type chromeWriter struct {
	*Export
	meta *trace.Meta
	look *tile.Look
	// Each thread's name as JSON, and its place.
	names, places []string
	flows         int64
}

func exportChrome(w io.Writer, e *Export) error {
	layout := e.Index.Layout()
	c := &chromeWriter{Export: e, meta: layout.Meta, look: tile.NewLook()}
	for i, thread := range c.meta.Threads {
		c.names, c.places = append(c.names, jsonString(thread.Name)), append(c.places, c.place(tile.ThreadLane, i))
	}
	meta, err := json.Marshal(c.meta)
	if err != nil {
		return err
	}
	// A buffered writer keeps its first error for Flush.
	out := bufio.NewWriterSize(w, pieceBytes)
	fmt.Fprintf(out, `{"displayTimeUnit":"ns","otherData":{"gilscope":%d,"meta":%s,`, trace.ChromeFormat, meta)
	fmt.Fprintf(out, `"from_ns":%d,"end_ns":%d,"ending":%s,"preemptions":true},"traceEvents":[`,
		e.From, e.To, jsonString(layout.Ending))

	lanes := layout.Unfolded()
	streams := []lineStream{func(out *lineSink) { c.describe(out, lanes) }, c.instantHolds}
	add := func(write func(*lineSink, tile.Lane), only tile.Kind) {
		for _, lane := range lanes {
			if only == "" || lane.Kind == only {
				streams = append(streams, func(out *lineSink) { write(out, lane) })
			}
		}
	}
	// Perfetto ties each end of an arrow to the last slice or mark that began on its track.
	add(c.spans, "")
	add(c.arrows, tile.ThreadLane)
	add(c.marks, tile.ThreadLane)
	streams = append(streams, c.preemptions)
	add(c.load, tile.CoreLane)
	if err := mergeLines(out, streams); err != nil {
		return err
	}
	fmt.Fprint(out, "\n]}\n")
	return out.Flush()
}

func jsonString(text string) string {
	quoted, _ := json.Marshal(text) // every string has a JSON form
	return string(quoted)
}

// place returns the members that put an event on a lane's track.
func (c *chromeWriter) place(kind tile.Kind, index int) string {
	gils, threads := len(c.meta.Interpreters), len(c.meta.Threads)
	// A process that shared its id with a track would have that track called its main thread.
	tracks := gils + threads + c.meta.Cores + len(c.meta.Locks) + 1
	var process, track int
	switch kind {
	case tile.GILLane:
		process, track = index, index
	case tile.ThreadLane:
		process, track = c.meta.Threads[index].Interpreter, gils+index
	case tile.CoreLane, tile.LoadLane:
		process, track = gils, gils+threads+index
	case tile.LockLane:
		process, track = gils+1, gils+threads+c.meta.Cores+index
	case tile.QueueLane:
		process, track = gils+1, gils+threads+c.meta.Cores
	}
	return `"pid":` + strconv.Itoa(tracks+process+1) + `,"tid":` + strconv.Itoa(track+1)
}

func (c *chromeWriter) describe(out *lineSink, lanes []tile.Lane) {
	name := func(what string, lane tile.Lane, text string) {
		out.event("M", c.place(lane.Kind, lane.Index), 0).end(`,"name":"`, what, `","args":{"name":`, jsonString(text), `}`)
	}
	origin := originOf(c.meta)
	for i, interpreter := range c.meta.Interpreters {
		name("process_name", tile.Lane{Kind: tile.GILLane, Index: i}, fmt.Sprintf("%s (%s)", interpreter.Name, origin))
	}
	for _, lane := range lanes {
		switch lane.Kind {
		case tile.GILLane:
			name("thread_name", lane, "GIL holder")
		case tile.ThreadLane, tile.LockLane:
			name("thread_name", lane, lane.Name)
		case tile.CoreLane:
			name("thread_name", lane, "core "+strconv.Itoa(lane.Index))
		case tile.QueueLane, tile.LoadLane:
		}
		switch {
		case lane.Index > 0:
		case lane.Kind == tile.CoreLane:
			name("process_name", lane, fmt.Sprintf("cores (%s)", c.meta.Origin))
		case lane.Kind == tile.LoadLane:
			name("process_name", lane, fmt.Sprintf("cores (%s)", trace.Sampled))
		case lane.Kind == tile.LockLane || lane.Kind == tile.QueueLane:
			name("process_name", lane, "locks and queues")
		}
	}
}

func (c *chromeWriter) spans(out *lineSink, lane tile.Lane) {
	place, name := c.place(lane.Kind, lane.Index), jsonString(lane.Name)
	held := func(category string, span tile.Span) *lineSink {
		return out.slice(place, span).words(category, c.names[span.Ref]).number(`,"args":{"thread":`, int64(span.Ref))
	}
	for span := range c.Index.Spans(lane, c.From, c.To, 0) {
		if out.stopped {
			return
		}
		if span.Class == 0 {
			continue
		}
		switch lane.Kind {
		case tile.GILLane:
			c.endHold(out.slice(place, span), span)
		case tile.ThreadLane:
			out.slice(place, span).words(`,"cat":"thread","name":"`, trace.State(span.Class).String())
			if span.Ref < 0 {
				out.end(`"`)
			} else {
				out.number(`","args":{"step":`, int64(span.Ref)).end(`}`)
			}
		case tile.CoreLane:
			held(`,"cat":"core","name":`, span).end(`,"use":"`, trace.Use(span.Class).String(), `"}`)
		case tile.LockLane:
			held(`,"cat":"lock","name":`, span).end(`}`)
		case tile.QueueLane:
			out.event("C", place, span.Start).words(`,"cat":"queue","name":`, name).number(`,"args":{"items":`, int64(span.Ref)).end(`}`)
		case tile.LoadLane:
			c.loadSample(out, lane, span.Start, float64(span.Ref)/1000)
		}
	}
}

func (c *chromeWriter) endHold(line *lineSink, span tile.Span) {
	line.words(`,"cat":"gil","name":`, c.names[span.Ref]).number(`,"args":{"thread":`, int64(span.Ref)).
		end(`,"reason":"`, trace.Reason(span.Value).String(), `"}`)
}

func (c *chromeWriter) instantHolds(out *lineSink) {
	for span := range c.Index.InstantHolds(c.From, c.To) {
		if out.stopped {
			return
		}
		place := c.place(tile.GILLane, c.meta.Threads[span.Ref].Interpreter)
		c.endHold(out.event("i", place, span.Start).words(`,"s":"t"`), span)
	}
}

func (c *chromeWriter) preemptions(out *lineSink) {
	for at, thread := range c.Index.Preemptions(c.From, c.To) {
		if out.stopped {
			return
		}
		out.event("i", c.places[thread], at).end(`,"s":"t","cat":"mark","name":"preempted"`)
	}
}

func (c *chromeWriter) marks(out *lineSink, lane tile.Lane) {
	for mark := range c.Index.Instants(lane, c.From, c.To) {
		if out.stopped {
			return
		}
		if mark.Mark != tile.Handoff {
			out.event("i", c.places[lane.Index], mark.At).words(`,"s":"t","cat":"mark","name":"`, c.look.Marks[mark.Mark].Name).
				number(`","args":{"ref":`, int64(mark.Ref)).number(`,"value":`, mark.Value).end(`}`)
		}
	}
}

// arrows writes the hand-offs that a thread waited for. Each end is at the start of the slice that
// it belongs to. A hold that took no time has no slice, and so no arrow.
func (c *chromeWriter) arrows(out *lineSink, lane tile.Lane) {
	const flow = `,"cat":"handoff","name":"hand-off","id":`
	for mark := range c.Index.Instants(lane, c.From, c.To-1) {
		if out.stopped {
			return
		}
		released := mark.At - trace.Time(mark.Value)
		if mark.Mark != tile.Handoff || mark.Value < 0 || released <= c.From {
			continue
		}
		from, to := c.Index.SpanAt(tile.Lane{Kind: tile.ThreadLane, Index: int(mark.Ref)}, released-1), c.Index.SpanAt(lane, mark.At)
		if c.look.States[from.Class].Holds && c.look.States[to.Class].Holds && from.End == released && to.Start == mark.At {
			c.flows++
			id := c.flows // others count on while this stream is paused
			out.event("s", c.places[mark.Ref], max(from.Start, c.From)).number(flow, id).end()
			out.event("f", c.places[lane.Index], mark.At).number(flow, id).end(`,"bp":"e"`)
		}
	}
}

// load counts a simulated core's busy share of each bin.
func (c *chromeWriter) load(out *lineSink, lane tile.Lane) {
	last := -1.0
	for _, key := range tile.Keys(tile.LevelFor(c.To-c.From, loadSamples), c.From, c.To) {
		cut := c.Index.Sums(key, lane)
		for bin := range tile.Bins {
			start, end := key.Edge(bin), min(key.Edge(bin+1), c.Index.End())
			var busy int64
			for _, sum := range cut.Bins {
				busy += sum.Bins[bin]
			}
			share := float64(busy) / float64(end-start)
			if end > c.From && start < c.To && share != last {
				c.loadSample(out, lane, max(start, c.From), share)
				last = share
			}
		}
	}
}

func (c *chromeWriter) loadSample(out *lineSink, lane tile.Lane, at trace.Time, share float64) {
	out.event("C", c.place(lane.Kind, lane.Index), at).end(`,"cat":"load","name":"core `, strconv.Itoa(lane.Index),
		` load","args":{"percent":`, strconv.FormatFloat(share*100, 'f', 1, 64), `}`)
}

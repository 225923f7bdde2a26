package stream

import (
	"encoding/json"
	"strconv"
	"sync/atomic"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/trace"
)

// A run can have tens of millions of events, so these two bodies write their
// JSON by hand. A test compares them with what encoding/json makes of wire's types.

// eventNames holds each thread's name as a JSON string.
type eventNames [][]byte

// sharedNames is namesOf, made once for all the streams of a run.
func sharedNames(run *runs.Run, meta *trace.Meta) eventNames {
	type named struct {
		meta  *trace.Meta
		names eventNames
	}
	last := runs.Attached(run, func() *atomic.Pointer[named] { return new(atomic.Pointer[named]) })
	known := last.Load()
	if known == nil || known.meta != meta {
		known = &named{meta, namesOf(meta)}
		last.Store(known)
	}
	return known.names
}

func namesOf(meta *trace.Meta) eventNames {
	names := make(eventNames, len(meta.Threads))
	for i, thread := range meta.Threads {
		names[i], _ = json.Marshal(thread.Name) //nolint:errchkjson // A string always encodes.
	}
	return names
}

// namedEvents stands for wire.Events.
type namedEvents struct {
	events []trace.Event
	names  eventNames
}

func (namedEvents) Type() string { return wire.Events{}.Type() }

func (n namedEvents) AppendFields(out []byte) []byte {
	out = append(out, `"events":[`...)
	for i := range n.events {
		e := &n.events[i]
		if i > 0 {
			out = append(out, ',')
		}
		out = strconv.AppendInt(append(out, `{"t_ns":`...), int64(e.At), 10)
		out = append(out, `,"thread":`...)
		if e.Thread == trace.NoThread {
			out = append(out, `""`...)
		} else {
			out = append(out, n.names[e.Thread]...)
		}
		out = append(append(out, `,"kind":"`...), e.Kind.String()...)
		detail := detailOf(e)
		if detail != "" {
			out = append(append(out, `","detail":"`...), detail...)
		}
		out = append(out, '"')
		if e.Object != 0 {
			out = strconv.AppendInt(append(out, `,"object":`...), int64(e.Object), 10)
		}
		if e.Value != 0 {
			out = strconv.AppendInt(append(out, `,"value":`...), e.Value, 10)
		}
		out = append(out, '}')
	}
	return append(out, ']')
}

func detailOf(e *trace.Event) string {
	if e.Kind == trace.Collect {
		return strconv.Itoa(int(e.Detail)) // its generation
	}
	return e.DetailName()
}

// packedEvents stands for wire.Packed.
type packedEvents []trace.Event

func (packedEvents) Type() string { return wire.Packed{}.Type() }

func (events packedEvents) AppendFields(out []byte) []byte {
	out = append(out, `"numbers":`...)
	separator, last := byte('['), trace.Time(0)
	for _, e := range events {
		for _, number := range [...]int64{int64(e.At - last), int64(e.Thread), int64(e.Kind), int64(e.Detail), int64(e.Object), e.Value} {
			out = strconv.AppendInt(append(out, separator), number, 10)
			separator = ','
		}
		last = e.At
	}
	return append(out, ']')
}

// encoded is a body whose fields were written in a slot, to be sent outside it.
type encoded struct {
	wire.Body
	fields []byte
}

func (e encoded) AppendFields(out []byte) []byte { return append(out, e.fields...) }

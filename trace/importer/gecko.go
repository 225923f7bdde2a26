package importer

import (
	"fmt"
	"math"

	"github.com/go-faster/jx"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A geckoImporter reads what `python -m profiling.sampling --gecko` writes: the
// Firefox Profiler's processed format, where a thread's markers are parallel
// columns. A marker is known by the type in its data rather than by its name,
// since the table of names comes last and a file that is cut off lacks it.
type geckoImporter struct {
	threads  []geckoThread
	interval trace.Time
	found    bool
}

// A geckoThread has markers that may outlast it: the profiler closes those of an ended thread only as it stops.
type geckoThread struct {
	*foreignThread
	// seen is its last sample or change of state, which tells its end only if the file has its samples.
	seen    trace.Time
	sampled bool
}

func (g *geckoImporter) readMeta(json *jx.Decoder) error {
	return json.Obj(func(json *jx.Decoder, key string) (err error) {
		if key != "interval" {
			return json.Skip()
		}
		g.interval, err = readTime(json, trace.Millisecond)
		return err
	})
}

// geckoMarkers holds the columns of one thread.
type geckoMarkers struct {
	starts, ends []trace.Time
	states       []trace.State
}

func (g *geckoImporter) readThread(d *document, json *jx.Decoder) error {
	t := geckoThread{foreignThread: new(foreignThread), seen: math.MinInt64}
	var markers geckoMarkers
	err := json.Obj(func(json *jx.Decoder, key string) (err error) {
		d.mark = d.bytes
		switch {
		case key == "name":
			var name []byte
			name, err = readText(json)
			t.name = fmt.Sprintf("%.200s", name)
		case key == "pid":
			t.process, err = readID(json)
		case key == "isMainThread" && json.Next() == jx.Bool:
			t.main, err = json.Bool()
		case key == "samples" && json.Next() == jx.Object:
			err = json.Obj(func(json *jx.Decoder, column string) error { return t.readSamples(d, json, column) })
		case key == "markers" && json.Next() == jx.Object:
			err = json.Obj(func(json *jx.Decoder, column string) error { return markers.readColumn(d, json, column) })
		default:
			err = json.Skip()
		}
		return err
	})
	// What was read before an error is intact.
	for i := range min(len(markers.starts), len(markers.ends), len(markers.states)) {
		t.seen = max(t.seen, markers.starts[i])
		state := markers.states[i]
		if state != trace.Absent {
			t.add(state, markers.starts[i], markers.ends[i])
		}
	}
	if len(t.edges) > 0 {
		g.threads, g.found = append(g.threads, t), true
	}
	if err != nil {
		return err
	}
	d.tracks++
	return d.check()
}

func (t *geckoThread) readSamples(d *document, json *jx.Decoder, column string) error {
	if column != "time" || json.Next() != jx.Array {
		return json.Skip()
	}
	err := json.Arr(func(json *jx.Decoder) error {
		d.mark = d.bytes
		at, err := readTime(json, trace.Millisecond)
		t.seen = max(t.seen, at)
		return err
	})
	t.sampled = err == nil
	return err
}

// trimmed ends the thread's states by the sample that no longer found it.
func (t geckoThread) trimmed(interval trace.Time) *foreignThread {
	for i := range t.edges {
		if t.sampled {
			t.edges[i].at = min(t.edges[i].at, t.seen+max(interval, 1))
		}
	}
	return t.foreignThread
}

func (m *geckoMarkers) readColumn(d *document, json *jx.Decoder, column string) error {
	times := map[string]*[]trace.Time{"startTime": &m.starts, "endTime": &m.ends}[column]
	if times == nil && column != "data" || json.Next() != jx.Array {
		return json.Skip()
	}
	return json.Arr(func(json *jx.Decoder) error {
		d.mark = d.bytes
		if times != nil {
			at, err := readTime(json, trace.Millisecond)
			if err != nil {
				return err
			}
			*times = append(*times, at)
		} else if err := m.readData(json); err != nil {
			return err
		}
		d.hold(edgeBytes)
		return d.check()
	})
}

func (m *geckoMarkers) readData(json *jx.Decoder) error {
	m.states = append(m.states, trace.Absent)
	if json.Next() != jx.Object {
		return json.Skip()
	}
	return json.ObjBytes(func(json *jx.Decoder, key []byte) error {
		if string(key) != "type" {
			return json.Skip()
		}
		kind, err := readText(json)
		m.states[len(m.states)-1] = stateOfMarker(string(kind))
		return err
	})
}

func stateOfMarker(kind string) trace.State {
	switch kind {
	case "HasGIL":
		return trace.Holding
	case "WaitingforGIL":
		return trace.WaitingForGIL
	case "NativeCode":
		return trace.RunningNative
	case "NoGIL":
		return trace.InIO
	case "GCCollecting":
		return trace.InCollector
	}
	return trace.Absent
}

func (g *geckoImporter) history() *history {
	meta := trace.Meta{Origin: trace.Sampled, Engine: "profiling.sampling", SampleInterval: max(g.interval, 0)}
	var threads []*foreignThread
	for _, t := range g.threads {
		threads = append(threads, t.trimmed(meta.SampleInterval))
	}
	h := foreignHistory(meta, usualInterval, threads)
	h.meta.Notes.Add(trace.Remark, "note.sampled", words.FormatSeconds(meta.SampleInterval.Seconds()))
	if len(g.threads) == 1 {
		h.meta.Notes.Add(trace.NotRecorded, "note.one_thread")
	}
	return h
}

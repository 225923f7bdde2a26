package importer

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/go-faster/jx"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/trace"
)

const (
	// trackBytes is about what a track takes beside its slices.
	trackBytes = 1 << 10
	// valueFactor is the memory for each byte of a value: the decoder gathers it in a growing buffer, and may copy it.
	valueFactor = 3
)

// A document is a JSON file as it is read. Which tool wrote it shows only in
// its events, so each importer takes those that are its own, and the one that
// has found some is asked for the history at the end.
type document struct {
	chunks  chunker
	unread  []byte // of the current chunk
	bytes   int64
	mark    int64 // where the current value began
	longest int64 // of the values so far, give or take a chunk
	ended   bool  // the input has run out
	err     error // the last from Read, which the decoder does not always pass on

	// Together these tell Read whether the next chunk begins between two events.
	inList, midEvent, afterCut bool

	events int64
	// last is the latest time so far, and shuffled says whether any event came before an earlier one.
	last     trace.Time
	shuffled bool
	tool     words.Message // one that records no lock

	names          map[trackID]string
	tracks, slices int
	held, told     int64 // bytes of memory
	holding        func(bytes int64) error

	export exportImporter
	gvl    gvlImporter
	per4m  per4mImporter
	gecko  geckoImporter
}

// Read gives the decoder the file, less the chunks whose events can be taken as they are.
func (d *document) Read(buf []byte) (int, error) {
	if d.bytes-d.mark > MaxValueBytes {
		d.err = limitError{"file.limit_value", MaxValueBytes >> 20}
	}
	for len(d.unread) == 0 {
		if d.err != nil {
			d.ended = errors.Is(d.err, io.EOF) || errors.Is(d.err, io.ErrUnexpectedEOF)
			return 0, d.err
		}
		c := d.chunks.next()
		d.bytes += int64(len(c.text))
		if !d.inList || d.midEvent || !d.afterCut || len(c.events) == 0 {
			d.unread, d.err, d.afterCut = c.text, c.err, c.cut
			d.longest = max(d.longest, d.bytes-d.mark)
			if err := d.check(); err != nil {
				d.unread, d.err = nil, err
			}
			continue
		}
		for i := range c.events {
			d.take(&c.events[i])
		}
		d.mark, d.err = d.bytes, d.check()
	}
	n := copy(buf, d.unread)
	d.unread = d.unread[n:]
	return n, nil
}

// check keeps the importers within the limits.
func (d *document) check() error {
	held := d.held + d.chunks.bytes() + valueFactor*d.longest
	switch {
	case d.tracks > maxTracks:
		return limitError{"file.limit_tracks", maxTracks}
	case d.slices > MaxSlices:
		return limitError{"file.limit_slices", MaxSlices / 1_000_000}
	case held-d.told >= 1<<20:
		d.told = held
		return d.holding(held)
	}
	return nil
}

// hold accounts for one more slice.
func (d *document) hold(bytes int) { d.slices, d.held = d.slices+1, d.held+int64(bytes) }

// trackOf finds or makes an importer's entry for a track.
func trackOf[K comparable, T any](d *document, tracks *map[K]*T, id K) *T {
	found := (*tracks)[id]
	if found == nil {
		if *tracks == nil {
			*tracks = map[K]*T{}
		}
		found = new(T)
		(*tracks)[id] = found
		d.tracks, d.held = d.tracks+1, d.held+trackBytes
	}
	return found
}

var errUnknown = words.Error("file.unknown", howToMake)

// importJSON reads the file in chunks of the size given. It stops if holding fails.
func importJSON(in io.Reader, chunkBytes int, holding func(bytes int64) error, sink trace.Sink) error {
	d := &document{chunks: chunker{in: in, size: chunkBytes}, holding: holding, names: map[trackID]string{}, last: math.MinInt64}
	err := d.readAll(jx.Decode(d, 1<<16))
	malformed := err != nil && !d.ended
	if malformed && d.err == nil && !errors.Is(err, errUnknown) && !errors.As(err, new(limitError)) {
		// Only a gzip's checksum, at its end, can tell whether what came before the fault is intact.
		d.err = d.chunks.skipRest()
	}
	limit, over := errors.AsType[limitError](errors.Join(d.err, err))
	switch {
	case over:
		return limit
	case errors.Is(d.err, panics.ErrInternal):
		return d.err
	case errors.Is(d.err, errGzipCorrupt), errors.Is(d.err, errGzipCut) && malformed:
		return errGzipCorrupt
	case errors.Is(err, errUnknown):
		return err
	}
	var fault words.Message
	switch {
	case err == nil:
	case d.ended:
		fault = words.New("file.cut_off_at", d.bytes)
	default:
		fault = words.New("file.damaged_after", d.events)
	}
	// The format lets a writer leave its list open, and a file cut between two events looks the same.
	open := d.ended && !d.midEvent && d.events > 0
	h, err := d.history(!fault.IsZero())
	switch {
	case err != nil:
		return err
	case h == nil && !fault.IsZero() && d.tool.IsZero() && !open:
		return words.Error("file.no_lock_data_before", fault)
	case h == nil:
		return words.Error("file.no_lock_data", d.tool, howToMake)
	case !fault.IsZero() && open && len(d.export.tracks) == 0: // an export always closes its list
		h.meta.Notes.Add(trace.Damaged, "note.no_closing_bracket", h.end-h.start)
	case !fault.IsZero():
		h.ending = trace.CutOff
		h.meta.Notes.Add(trace.Damaged, "note.intact_part", h.end-h.start, fault)
	case errors.Is(d.err, errGzipCut):
		h.meta.Notes.Add(trace.Damaged, "note.gzip_unchecked")
	}
	return h.replay(sink)
}

func (d *document) history(broken bool) (*history, error) {
	switch {
	case len(d.export.tracks) > 0:
		return d.export.history(d, broken)
	case d.gvl.found:
		return d.gvl.history(d), nil
	case d.per4m.found:
		return d.per4m.history(d), nil
	case d.gecko.found:
		return d.gecko.history(), nil
	}
	return nil, nil
}

// readAll reads to the end of the file, where a gzip's checksum is, and where nothing may follow the JSON.
func (d *document) readAll(json *jx.Decoder) (err error) {
	switch json.Next() {
	case jx.Array:
		err = d.readEvents(json)
	case jx.Object:
		err = json.Obj(d.readMember)
	default:
		return errUnknown
	}
	if err != nil {
		return err
	}
	json.Next()
	if !d.ended {
		return errors.New("something follows the JSON")
	}
	return nil
}

func (d *document) readMember(json *jx.Decoder, key string) error {
	d.mark = d.bytes
	switch {
	case key == "traceEvents":
		return d.readEvents(json)
	case key == "otherData":
		return d.export.readHeader(d, json)
	case key == "meta" && json.Next() == jx.Object:
		return d.gecko.readMeta(json)
	case key == "threads" && json.Next() == jx.Array:
		return json.Arr(func(json *jx.Decoder) error { return d.gecko.readThread(d, json) })
	}
	return json.Skip()
}

func (d *document) readEvents(json *jx.Decoder) error {
	defer func() { d.inList = false }()
	var event chromeEvent
	var alone jx.Decoder
	return json.Arr(func(json *jx.Decoder) error {
		if json.Next() == jx.Invalid { // a trailing comma; Arr judges what follows it
			return nil
		}
		d.mark, d.inList, d.midEvent = d.bytes, true, true
		text, err := json.Raw()
		if err != nil {
			return err
		}
		alone.ResetBytes(text)
		if err := event.decode(&alone); err != nil {
			return err
		}
		d.midEvent = false
		d.take(&event)
		return d.check()
	})
}

func (d *document) take(e *chromeEvent) {
	d.events++
	if e.phase == 'M' {
		if string(e.name) == "thread_name" && len(d.names) < maxTracks {
			d.names[e.trackID] = fmt.Sprintf("%.200s", e.argName)
		}
		return
	}
	d.shuffled, d.last = d.shuffled || e.at < d.last, max(d.last, e.at)
	switch string(e.category) {
	case "gil", "thread", "core", "mark", "load":
		d.export.take(d, e)
	case "":
		d.gvl.take(d, e)
	case "GIL state":
		d.per4m.take(d, e)
	case "fee", "FEE":
		d.tool = words.New("file.viztracer")
	case "py-spy":
		d.tool = words.New("file.py_spy")
	}
}

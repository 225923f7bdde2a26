package importer

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"runtime"
	"unsafe"

	"github.com/go-faster/jx"
	"golang.org/x/sync/errgroup"

	"gilscope/internal/panics"
)

// chunkBytes keeps a chunk and its events in a core's own cache.
const chunkBytes = 128 << 10

// A chunker lets every core decode a long list of events. JSON cannot be split
// without reading it from the start, so it guesses: it cuts the file where one
// object seems to follow another, and has each chunk decoded as if it were a
// run of events. Whoever reads the file in order knows whether that is so, and
// takes the chunk's events if it is, or else its text.
type chunker struct {
	in    io.Reader
	size  int
	rest  []byte // what followed the last cut
	ended bool
	queue []*chunk // the first has been handed out
}

type chunk struct {
	text []byte
	err  error // what ended the input, if this is the last
	// cut says that the text ends with a comma between two objects.
	cut bool
	// events is empty unless the text is nothing but events, each with its comma.
	events []chromeEvent

	buffer   []byte // a bracket, and then the text
	decoding errgroup.Group
}

// bytes is the most memory that the chunks can take.
func (r *chunker) bytes() int64 {
	return int64(len(r.queue) * (r.size + r.eventsMax()*int(unsafe.Sizeof(chromeEvent{}))))
}

// eventsMax bounds a chunk's events, each of which may be written as "{},". Real ones are far longer.
func (r *chunker) eventsMax() int { return r.size/32 + 1 }

// next returns the next chunk, which is valid until the next call. It must not be called after the last.
func (r *chunker) next() *chunk {
	if len(r.queue) > 0 {
		used := r.queue[0]
		r.queue = r.queue[1:]
		r.readAhead(used)
	}
	// Past a few cores, taking the events is slower than decoding them.
	// The queue grows by one at a time, so that its memory is known before it is full.
	if !r.ended && len(r.queue) < 4*min(runtime.GOMAXPROCS(0), 8) {
		r.readAhead(&chunk{buffer: make([]byte, 1+r.size)})
	}
	if err := r.queue[0].decoding.Wait(); err != nil {
		return &chunk{err: err}
	}
	return r.queue[0]
}

// skipRest reads on without decoding, and returns what ended the input.
func (r *chunker) skipRest() error {
	if r.ended {
		return r.queue[len(r.queue)-1].err
	}
	_, err := io.Copy(io.Discard, r.in)
	return cmp.Or(err, io.EOF)
}

func (r *chunker) readAhead(c *chunk) {
	if r.ended {
		return
	}
	text := c.buffer[1:]
	kept := copy(text, r.rest)
	n, err := io.ReadFull(r.in, text[kept:])
	end := kept + n
	cut := lastCut(text[:end])
	r.ended = err != nil
	if r.ended {
		cut = 0
	}
	c.cut = cut > 0
	if c.cut {
		end = cut
	}
	c.text, c.err, c.events = text[:end], err, c.events[:0]
	r.rest, r.queue = append(r.rest[:0], text[end:kept+n]...), append(r.queue, c)
	if c.cut {
		c.decoding.Go(func() error { return panics.Catch(func() error { return c.decode(r.eventsMax()) }) })
	}
}

// lastCut returns the length of the text up to its last comma between two objects, or 0.
func lastCut(text []byte) int {
	for rest := text; ; {
		brace := bytes.LastIndex(rest, []byte("},"))
		if brace < 0 {
			return 0
		}
		if bytes.HasPrefix(bytes.TrimLeft(text[brace+2:], " \t\r\n"), []byte("{")) {
			return brace + 2
		}
		rest = text[:brace]
	}
}

// decode reads the text as a list, with a bracket in place of its last comma.
// A text that is no such list is no error.
func (c *chunk) decode(eventsMax int) error {
	list := c.buffer[:1+len(c.text)]
	list[0], list[len(c.text)] = '[', ']'
	json := jx.DecodeBytes(list)
	err := json.Arr(func(json *jx.Decoder) error {
		if len(c.events) == eventsMax {
			return errors.New("too many events")
		}
		c.events = append(c.events, chromeEvent{})
		return c.events[len(c.events)-1].decode(json)
	})
	if _, after := json.Elem(); err != nil || !errors.Is(after, io.EOF) {
		c.events = c.events[:0]
	}
	list[len(c.text)] = ','
	return nil
}

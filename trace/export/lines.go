package export

import (
	"container/heap"
	"io"
	"iter"
	"strconv"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// A lineStream writes some of a Chrome trace's events, in time order.
type lineStream func(*lineSink)

// linesAtOnce spreads the cost of switching to a stream, which is more than that of a line.
const linesAtOnce = 16

// A lineSink holds a stream's next lines, and pauses the stream until they have been taken.
type lineSink struct {
	text    []byte
	lines   []line
	taken   int        // of lines
	at      trace.Time // of the first that is not
	order   int
	pause   func(struct{}) bool
	resume  func() (struct{}, bool)
	stopped bool
}

// A line is one event of the text.
type line struct {
	at         trace.Time
	start, end int
}

// mergeLines interleaves the streams by time and then by their order, with commas between the lines.
func mergeLines(out io.Writer, streams []lineStream) error {
	var waiting lineHeap
	for order, stream := range streams {
		sink := &lineSink{order: order}
		resume, stop := iter.Pull(func(pause func(struct{}) bool) {
			sink.pause = pause
			stream(sink)
		})
		defer stop()
		sink.resume = resume
		if sink.ready() {
			heap.Push(&waiting, sink)
		}
	}
	for comma := len(","); len(waiting) > 0; comma = 0 {
		sink := waiting[0]
		line := sink.lines[sink.taken]
		if _, err := out.Write(sink.text[line.start+comma : line.end]); err != nil {
			return err
		}
		sink.taken++
		if sink.ready() {
			heap.Fix(&waiting, 0)
		} else {
			heap.Pop(&waiting)
		}
	}
	return nil
}

// ready reports whether there is another line.
func (s *lineSink) ready() bool {
	if s.taken == len(s.lines) {
		s.text, s.lines, s.taken = s.text[:0], s.lines[:0], 0
		s.resume()
		if len(s.lines) == 0 {
			return false
		}
	}
	s.at = s.lines[s.taken].at
	return true
}

// slice and event begin a line, which takes any number of words and numbers, and then an end.
func (s *lineSink) slice(place string, span tile.Span) *lineSink {
	s.event("X", place, span.Start)
	s.text = appendMicroseconds(append(s.text, `,"dur":`...), span.End-span.Start)
	return s
}

func (s *lineSink) event(phase, place string, at trace.Time) *lineSink {
	s.lines = append(s.lines, line{at: at, start: len(s.text)})
	s.words(",\n{\"ph\":\"", phase, `",`, place, `,"ts":`)
	s.text = appendMicroseconds(s.text, at)
	return s
}

func (s *lineSink) words(words ...string) *lineSink {
	text := s.text
	for _, word := range words {
		text = append(text, word...)
	}
	s.text = text
	return s
}

func (s *lineSink) number(before string, n int64) *lineSink {
	s.text = strconv.AppendInt(append(s.text, before...), n, 10)
	return s
}

func (s *lineSink) end(words ...string) {
	s.words(words...)
	s.text = append(s.text, '}')
	s.lines[len(s.lines)-1].end = len(s.text)
	if len(s.lines) >= linesAtOnce {
		s.stopped = s.stopped || !s.pause(struct{}{})
	}
}

func appendMicroseconds(line []byte, t trace.Time) []byte {
	line = strconv.AppendInt(line, int64(t/1000), 10)
	return append(line, '.', '0'+byte(t/100%10), '0'+byte(t/10%10), '0'+byte(t%10))
}

type lineHeap []*lineSink

func (h lineHeap) Len() int      { return len(h) }
func (h lineHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h lineHeap) Less(i, j int) bool {
	return h[i].at < h[j].at || h[i].at == h[j].at && h[i].order < h[j].order
}
func (h *lineHeap) Push(sink any) { *h = append(*h, sink.(*lineSink)) }
func (h *lineHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

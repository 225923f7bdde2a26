// Package importer reads a trace of any format that gilscope knows: its own, and other tools'.
package importer

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gilscope/internal/filetype"
	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/trace"
)

// The limits on a file that is opened.
const (
	// MaxExpandedBytes limits a JSON file, and what any gzipped file expands to.
	MaxExpandedBytes = 8 << 30
	// MaxSlices limits a JSON file, which is held in memory to be put in order.
	MaxSlices = 40_000_000
	// MaxValueBytes limits one event, or any other one value, of a JSON file.
	MaxValueBytes = 64 << 20

	maxTracks = 60_000
	maxLength = trace.Time(1) << 53 // 104 days
	gzipMagic = "\x1f\x8b"
	howToMake = "gilscope record -o app.gil -- python app.py"
)

// A FileError is a fault in a file, rather than a failure to read it or to use what it holds.
type FileError struct{ Err error }

func (e FileError) Error() string { return e.Err.Error() }

// In words the cause in a language.
func (e FileError) In(l words.Language) string { return l.Of(e.Err) }

func (e FileError) Unwrap() error { return e.Err }

// Limits are a caller's own, within those above.
type Limits struct {
	// Expanded replaces MaxExpandedBytes, unless it is zero. A trace file that is not gzipped has no limit, since it is streamed.
	Expanded int64
	// Holding is told the memory that reading the file needs, as that grows.
	// An error from it ends the reading, and is returned as it is.
	Holding func(bytes int64) error
}

// Open reads a trace of any format that gilscope knows, gzipped or not: its
// own, its Chrome export, gvl-tracing's, per4m's, and Python's sampling
// profiler's. The sink gets only events that a trace.Validator has passed.
// Of a file that is cut off, it gets the intact part and a Note.
func Open(ctx context.Context, in io.Reader, sink trace.Sink, limits Limits) error {
	source := &watchedReader{Reader: in, ctx: ctx}
	checked := &checkedSink{ctx: ctx, sink: sink, validator: trace.NewValidator()}
	var refusal error
	holding := func(bytes int64) error {
		if limits.Holding != nil {
			refusal = limits.Holding(bytes)
			if refusal != nil {
				return limitError{"file.limit_memory", bytes}
			}
		}
		return nil
	}
	err := open(source, cmp.Or(limits.Expanded, MaxExpandedBytes), holding, checked)
	switch {
	case refusal != nil:
		return refusal
	case checked.err != nil:
		return checked.err
	case source.err != nil:
		return source.err
	case errors.Is(err, panics.ErrInternal):
		return err
	case err != nil:
		return FileError{err}
	}
	return nil
}

func open(in io.Reader, maxBytes int64, holding func(bytes int64) error, sink trace.Sink) error {
	file := bufio.NewReader(in)
	if startsWith(file, gzipMagic) {
		unzipped, err := gzip.NewReader(file)
		if err != nil {
			return words.Error("file.bad_gzip_header", err)
		}
		file = bufio.NewReader(&expander{Reader: gzipReader{unzipped}, limit: maxBytes})
	} else if !startsWith(file, trace.Magic[:4]) {
		file = bufio.NewReader(&expander{Reader: file, limit: maxBytes})
	}
	_, err := file.Peek(1)
	switch {
	case errors.Is(err, io.EOF):
		return words.Error("file.empty")
	case startsWith(file, trace.Magic[:4]):
		return trace.ReadHolding(file, sink, holding)
	case typeOf(file) == filetype.Course:
		return words.Error("file.is_course")
	case typeOf(file) == filetype.Program:
		return words.Error("file.is_program")
	case typeOf(file) == filetype.Report:
		return words.Error("file.is_report")
	case startsWith(file, "\xef\xbb\xbf") || startsWith(file, "\xff\xfe") || startsWith(file, "\xfe\xff"):
		return importJSON(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), chunkBytes, holding, sink)
	}
	return importJSON(file, chunkBytes, holding, sink)
}

// typeOf looks at what has arrived so far, and waits for no more.
func typeOf(file *bufio.Reader) filetype.Type {
	head, _ := file.Peek(file.Buffered()) // it cannot fail
	return filetype.Of(head)
}

func startsWith(file *bufio.Reader, prefix string) bool {
	head, _ := file.Peek(len(prefix)) // a later Read meets the same error
	return string(head) == prefix
}

// A watchedReader remembers a failure to read, which is no fault of the file's.
type watchedReader struct {
	io.Reader
	ctx context.Context
	err error
}

func (r *watchedReader) Read(buf []byte) (int, error) {
	n, err := r.Reader.Read(buf)
	err = cmp.Or(context.Cause(r.ctx), err)
	if err != nil && !errors.Is(err, io.EOF) {
		r.err = err
	}
	return n, err
}

// A limitError names a limit that a file has passed.
type limitError struct {
	id    words.ID
	limit int64
}

func (e limitError) Error() string { return e.In(words.English) }

func (e limitError) In(l words.Language) string {
	return l.Say("file.over_limit", words.New(e.id, e.limit))
}

// IsOverLimit reports whether Open refused a file for its size.
func IsOverLimit(err error) bool {
	return errors.As(err, new(limitError)) || errors.Is(err, trace.ErrLongText)
}

// ExpandedLimit is Open's error for a file that expands to more than so many bytes.
func ExpandedLimit(bytes int64) error {
	return limitError{"file.limit_expanded", bytes >> 20}
}

// An expander limits a stream.
type expander struct {
	io.Reader
	bytes, limit int64
}

func (r *expander) Read(buf []byte) (int, error) {
	n, err := r.Reader.Read(buf)
	r.bytes += int64(n)
	if r.bytes > r.limit {
		return 0, ExpandedLimit(r.limit)
	}
	return n, err
}

// What came out of a gzip that is cut off is as it was written. Of a corrupt
// one, nothing is known to be: the fault shows long after the first wrong byte.
var (
	errGzipCut     = words.Error("file.gzip_cut_off", io.ErrUnexpectedEOF)
	errGzipCorrupt = words.Error("file.gzip_corrupt", trace.ErrDamaged)
)

// A gzipReader tells those two apart.
type gzipReader struct{ io.Reader }

func (r gzipReader) Read(buf []byte) (int, error) {
	n, err := r.Reader.Read(buf)
	switch {
	case errors.As(err, new(flate.CorruptInputError)), errors.Is(err, gzip.ErrChecksum):
		err = errGzipCorrupt
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errGzipCut
	case errors.Is(err, gzip.ErrHeader):
		err = io.EOF // something else, such as padding, follows data whose checksum was right
	}
	return n, err
}

// A checkedSink passes on only what is valid, since other sinks trust their events.
type checkedSink struct {
	ctx       context.Context
	sink      trace.Sink
	validator *trace.Validator
	meta      *trace.Meta // not yet passed on
	err       error       // the sink's own
}

func (s *checkedSink) Describe(meta *trace.Meta) {
	s.validator.Describe(meta)
	s.meta = meta
}

func (s *checkedSink) Write(events []trace.Event) error {
	if err := s.validator.Write(events); err != nil {
		return err
	}
	if len(events) > 0 && events[len(events)-1].At >= maxLength {
		return limitError{"file.limit_days", 104}
	}
	if s.meta != nil {
		origin := s.meta.Origin
		if origin != trace.Simulated && origin != trace.Measured && origin != trace.Sampled {
			return words.Error("file.no_origin")
		}
		s.sink.Describe(s.meta)
		s.meta = nil
	}
	s.err = cmp.Or(s.sink.Write(events), context.Cause(s.ctx))
	return s.err
}

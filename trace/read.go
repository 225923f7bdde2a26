package trace

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"gilscope/internal/words"
)

// ErrNotTrace is Read's error for a file that does not begin with Magic.
var ErrNotTrace = words.Error("file.not_trace")

// A damage is a fault in the file, as opposed to a failure to read it.
type damage struct{ words.Message }

func (d *damage) Error() string { return d.String() }

func damaged(id words.ID, values ...any) error { return &damage{words.New(id, values...)} }

var (
	errCutOff      = damaged("file.cut_off")
	errDescription = damaged("file.bad_description")
)

// ErrDamaged is a wrong checksum. A reader that has one of its own, such as a
// decompressor, wraps it to say so.
var ErrDamaged = damaged("file.damaged")

// Read streams a trace file to sink. If the file is cut off or damaged, sink
// gets the intact part, a Note that says where it ends, and an End that is
// CutOff. Read does not judge the events: a Validator does.
func Read(in io.Reader, sink Sink) error {
	return ReadHolding(in, sink, func(int64) error { return nil })
}

// ReadHolding is Read that tells holding about how much memory it is going to take, and stops if that fails.
func ReadHolding(in io.Reader, sink Sink, holding func(bytes int64) error) error {
	var start [len(Magic) + 1]byte
	if err := fill(in, start[:]); err != nil && !errors.Is(err, errCutOff) {
		return err
	} else if err != nil || string(start[:len(Magic)]) != Magic {
		return ErrNotTrace
	}
	format := start[len(Magic)]
	if format < 1 || format > FileFormat {
		return words.Error("file.newer_trace", format, FileFormat)
	}
	r := reader{in: in, holding: holding, offset: int64(len(start))}
	if format == 1 {
		r.format1 = &format1{}
	}
	for {
		err := r.next()
		if fault, is := errors.AsType[*damage](err); is {
			return r.salvage(fault, sink)
		} else if err != nil {
			return err
		}
		if r.meta != r.described {
			r.described = r.meta
			sink.Describe(r.meta)
		}
		if r.format1 != nil {
			r.format1.upgradeEvents(r.events)
		}
		if err := sink.Write(r.events); err != nil {
			return err
		}
		last := r.events[len(r.events)-1]
		r.end = last.At
		if last.Kind == End {
			return nil
		}
	}
}

type reader struct {
	in              io.Reader
	offset          int64 // of the first chunk not yet accepted
	payload         []byte
	meta, described *Meta
	events          []Event
	end             Time
	format1         *format1 // nil for a later format

	holding func(bytes int64) error
	// text is that of the meta when it was last measured, and unmeasured the size of the patches since.
	text, unmeasured int64
}

// hold announces so many bytes beside the payload and the meta's text.
func (r *reader) hold(bytes int64) error {
	// Measuring visits every name, and a long recording has thousands of small patches.
	if r.unmeasured > 1<<20 {
		r.text, r.unmeasured = r.meta.TextBytes(), 0
	}
	return r.holding(int64(cap(r.payload)) + r.text + r.unmeasured + bytes)
}

// next reads up to and including the next chunk of events.
func (r *reader) next() error {
	for r.events = r.events[:0]; len(r.events) == 0; r.offset += int64(chunkHeader + len(r.payload)) {
		kind, err := r.chunk()
		if err != nil {
			return err
		}
		switch {
		case kind == metaChunk:
			if err := r.holdPatch(); err != nil {
				return err
			}
			err = r.patch()
		case kind == eventsChunk && r.meta != nil && len(r.payload) <= binary.MaxVarintLen64+eventsPerChunk*eventBytes:
			r.events, err = DecodeBlock(r.events, r.payload)
		default:
			return damaged("file.stray_chunk")
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *reader) chunk() (kind byte, err error) {
	var header [chunkHeader]byte
	if err := fill(r.in, header[:]); err != nil {
		return 0, err
	}
	size := binary.LittleEndian.Uint32(header[1:])
	if size > MaxChunkBytes {
		return 0, damaged("file.large_chunk", MaxChunkBytes>>20)
	}
	if int(size) > cap(r.payload) {
		if err := r.hold(int64(size)); err != nil {
			return 0, err
		}
	}
	r.payload = slices.Grow(r.payload[:0], int(size))[:size]
	if err := fill(r.in, r.payload); err != nil {
		return 0, err
	}
	if chunkSum(r.payload) != binary.LittleEndian.Uint32(header[5:]) {
		return 0, ErrDamaged
	}
	return header[0], nil
}

func (r *reader) holdPatch() error {
	bytes, err := DecodingBytes(r.payload)
	switch {
	case errors.Is(err, ErrLongText):
		return ErrLongText // without the decoder's own words around it
	case err != nil:
		return errDescription
	}
	return r.hold(bytes)
}

func (r *reader) patch() error {
	var patch metaPatch
	var old Meta
	if r.meta != nil {
		old = *r.meta
	}
	if json.Unmarshal(r.payload, &patch) != nil ||
		!restoreShared(old.Interpreters, patch.Kept.Interpreters, &patch.Interpreters) ||
		!restoreShared(old.Threads, patch.Kept.Threads, &patch.Threads) ||
		!r.restoreStacks(&old, &patch) ||
		!restoreShared(old.Locks, patch.Kept.Locks, &patch.Locks) ||
		!restoreShared(old.Queues, patch.Kept.Queues, &patch.Queues) ||
		patch.Console != nil && !restoreShared(old.Output(), patch.Kept.Output, &patch.Console.Output) {
		return errDescription
	}
	r.meta = &patch.Meta
	r.unmeasured += int64(len(r.payload))
	return nil
}

func (r *reader) restoreStacks(old *Meta, patch *metaPatch) bool {
	if r.format1 != nil {
		return r.format1.upgradeMeta(&patch.Meta, r.payload)
	}
	patch.Functions, patch.Stacks = append(old.Functions, patch.Functions...), append(old.Stacks, patch.Stacks...)
	return patch.Kept.Functions == len(old.Functions) && patch.Kept.Stacks == len(old.Stacks) &&
		max(len(patch.Functions), len(patch.Stacks)) <= MaxStacks
}

// restoreShared undoes dropShared, and leaves old as it was.
func restoreShared[T any](old []T, kept int, list *[]T) bool {
	if kept < 0 || kept > len(old) || kept+len(*list) > int(NoThread) {
		return false
	}
	if kept < len(old) {
		old = slices.Clip(old[:kept])
	}
	if kept > 0 {
		*list = append(old, *list...)
	}
	return true
}

func (r *reader) salvage(fault error, sink Sink) error {
	if r.described == nil {
		return words.Error("file.no_events", fault, r.offset)
	}
	meta := *r.described
	meta.Notes.Add(Damaged, "note.first_part", fmt.Sprintf("%.6g", r.end.Seconds()), fault, r.offset)
	sink.Describe(&meta)
	return sink.Write([]Event{{At: r.end, Thread: NoThread, Kind: End, Detail: uint8(CutOff)}})
}

func fill(in io.Reader, buf []byte) error {
	_, err := io.ReadFull(in, buf)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errCutOff
	}
	return err
}

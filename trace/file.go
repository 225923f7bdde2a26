package trace

import (
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"slices"
)

// A trace file is Magic, a version byte, and chunks. Each chunk is a type byte,
// the length and CRC-32C of its payload, and the payload: a metaPatch or a
// block of events. Nothing refers forward, so any prefix is a trace too.
const (
	// Magic begins every trace file.
	Magic = "\x89gilscope\r\n"
	// FileFormat is the version of the files that Writer writes.
	FileFormat = 2

	metaChunk   = 'M'
	eventsChunk = 'E'
	chunkHeader = 1 + 4 + 4

	eventsPerChunk = 8192
	// MaxChunkBytes limits a chunk, and so the memory that reading takes.
	MaxChunkBytes = 32 << 20
)

// A metaPatch is a Meta whose long lists leave out the entries that they share
// with the previous one, so that a recording does not repeat itself.
type metaPatch struct {
	Meta
	Kept struct {
		Interpreters int `json:"interpreters"`
		Threads      int `json:"threads"`
		Functions    int `json:"functions,omitempty"`
		Stacks       int `json:"stacks,omitempty"`
		Locks        int `json:"locks,omitempty"`
		Queues       int `json:"queues,omitempty"`
		Output       int `json:"output,omitempty"`
	} `json:"kept,omitzero"`
}

// A Writer is a Sink that writes a trace file. It holds nothing back, so there
// is nothing to flush, and a writer that dies leaves a file that opens.
type Writer struct {
	out  io.Writer
	meta *Meta
	buf  []byte
	err  error
}

// NewWriter returns a Writer that writes to out.
func NewWriter(out io.Writer) *Writer {
	return &Writer{out: out, meta: &Meta{}, buf: append([]byte(Magic), FileFormat)}
}

// Describe implements Sink. If it fails, the next Write says so.
func (w *Writer) Describe(meta *Meta) {
	patch := metaPatch{Meta: *meta}
	patch.Kept.Interpreters, patch.Interpreters = dropShared(w.meta.Interpreters, meta.Interpreters)
	patch.Kept.Threads, patch.Threads = dropShared(w.meta.Threads, meta.Threads)
	patch.Kept.Functions, patch.Functions = len(w.meta.Functions), meta.Functions[len(w.meta.Functions):]
	patch.Kept.Stacks, patch.Stacks = len(w.meta.Stacks), meta.Stacks[len(w.meta.Stacks):]
	patch.Kept.Locks, patch.Locks = dropShared(w.meta.Locks, meta.Locks)
	patch.Kept.Queues, patch.Queues = dropShared(w.meta.Queues, meta.Queues)
	if meta.Console != nil {
		patch.Console = new(*meta.Console)
		patch.Kept.Output, patch.Console.Output = dropShared(w.meta.Output(), meta.Output())
	}
	w.meta = meta
	text, err := json.Marshal(patch)
	if err != nil {
		w.err = err
	}
	w.chunk(metaChunk, func(buf []byte) []byte { return append(buf, text...) })
}

// Write implements Sink.
func (w *Writer) Write(events []Event) error {
	for block := range slices.Chunk(events, eventsPerChunk) {
		w.chunk(eventsChunk, func(buf []byte) []byte { return AppendBlock(buf, block) })
	}
	return w.err
}

func (w *Writer) chunk(kind byte, appendPayload func([]byte) []byte) {
	if w.err != nil {
		return
	}
	start := len(w.buf)
	w.buf = appendPayload(append(w.buf, make([]byte, chunkHeader)...))
	header, payload := w.buf[start:], w.buf[start+chunkHeader:]
	header[0] = kind
	binary.LittleEndian.PutUint32(header[1:], uint32(len(payload)))
	binary.LittleEndian.PutUint32(header[5:], chunkSum(payload))
	_, w.err = w.out.Write(w.buf)
	w.buf = w.buf[:0]
}

func chunkSum(payload []byte) uint32 {
	return crc32.Checksum(payload, crc32.MakeTable(crc32.Castagnoli))
}

// dropShared returns how many leading entries the lists share, and the rest of the new one.
func dropShared[T comparable](old, list []T) (int, []T) {
	n := 0
	for n < len(old) && n < len(list) && old[n] == list[n] {
		n++
	}
	return n, list[n:]
}

// ChromeFormat is the version of the Chrome export's own conventions: its ids, categories and arguments.
const ChromeFormat = 1

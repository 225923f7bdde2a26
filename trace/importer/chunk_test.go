package importer

import (
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"strings"
	"testing"
	"unsafe"

	"github.com/go-faster/jx"

	"gilscope/internal/panics"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/export/exporttest"
)

// chunksMatter imports a file in chunks, and in one piece, which is never cut and so is their slow twin.
func chunksMatter(file string, size int) string {
	read := func(size int) (got trace.Trace, outcome string) {
		err := importJSON(strings.NewReader(file), size, func(int64) error { return nil }, &got)
		return got, fmt.Sprint(err)
	}
	got, outcome := read(size)
	if want, wanted := read(len(file) + 1); outcome != wanted || !reflect.DeepEqual(got, want) {
		return fmt.Sprintf("in chunks of %d: %d events (%s), want %d (%s)", size, len(got.Events), outcome, len(want.Events), wanted)
	}
	return ""
}

func TestChunksChangeNothing(t *testing.T) {
	t.Parallel()
	// Each of these would pass for events, if it were taken out of its place.
	const event = `{"ph":"B","pid":7,"tid":9,"ts":40,"name":"wants_gvl"}`
	decoys := strings.Repeat(event+",", 12) + "{}"
	gvl := strings.Join(gvlEvents(), ",\n")
	small := spectest.Parse(t, `{python: "2.7", threads: [{name: w, count: 2, steps: [{countdown: 300}]}]}`)
	files := []string{
		exporttest.Write(t, exporttest.Of(t, small, `},{},{"`), "chrome"),
		per4mFile("GIL", "LOCK", "b", "e", "40"),
		`[` + gvl + `,{"args":{"list":[` + decoys + `]}},` + gvl + `]`,
		`{"before":[` + decoys + `],"traceEvents":[` + gvl + `],"after":[` + decoys + `]}`,
	}
	for seed := range uint64(600) {
		random := rand.New(rand.NewPCG(seed, 0))
		file := files[seed%uint64(len(files))]
		switch at := random.IntN(len(file)); random.IntN(3) {
		case 0:
			file = file[:at]
		case 1:
			const strays = "{}[],:\"x\\+-.e0 \n\xff"
			file = file[:at] + string(strays[random.IntN(len(strays))]) + file[at+1:]
		}
		if problem := chunksMatter(file, 1+random.IntN(500)); problem != "" {
			t.Fatalf("seed %d: %s\n%s", seed, problem, file)
		}
	}
}

func TestAMalformedNumberIsNotRead(t *testing.T) {
	for _, text := range []string{"2+50", "7-", "1-.5", "01", "1.", "1e", "--1", "1e999"} {
		var event chromeEvent
		if err := event.decode(jx.DecodeStr(`{"ts":` + text + `}`)); err == nil {
			t.Errorf("%s was read as %d ns", text, event.at)
		}
	}
}

func TestParseFloatAgreesWithStrconv(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 20_000 {
		text := strconv.FormatFloat(random.NormFloat64()*math.Pow10(random.IntN(20)), "ffe"[random.IntN(3)], random.IntN(9), 64)
		got, err := parseFloat([]byte(text))
		if want, _ := strconv.ParseFloat(text, 64); err != nil || got != want {
			t.Fatalf("%s was read as %v (%v)", text, got, err)
		}
	}
}

func TestChunksCountAsMemoryHeld(t *testing.T) {
	// These events are no importer's, so the chunks are all that there is to hold.
	file := "[" + strings.Repeat(`{"cat":"other"},`, 100_000) + "{}]"
	var held int64
	_ = importJSON(strings.NewReader(file), chunkBytes, func(bytes int64) error { held = bytes; return nil }, new(trace.Trace))
	if least := int64(4 * chunkBytes / 16 * unsafe.Sizeof(chromeEvent{})); held < least {
		t.Errorf("%d bytes were reported, and four chunks take %d", held, least)
	}
}

func TestNearlyAllOfAnExportIsDecodedInChunks(t *testing.T) {
	file := exporttest.Write(t, exporttest.Thrashing(t, ""), "chrome")
	chunks := chunker{in: strings.NewReader(file), size: 4096}
	var decoded int
	for c := chunks.next(); c.err == nil; c = chunks.next() {
		decoded += len(c.events)
	}
	if all := strings.Count(file, `"ph"`); decoded < all-100 {
		t.Errorf("%d of %d events", decoded, all)
	}
}

// A spoiler breaks a chunk as it fills it, which no file can do.
type spoiler struct {
	io.Reader
	chunk *chunk
}

func (s spoiler) Read(buf []byte) (int, error) {
	if s.chunk.buffer != nil { // Later, its worker reads it.
		s.chunk.buffer = nil
	}
	return s.Reader.Read(buf)
}

func TestAPanicInAChunksWorkerEndsOnlyTheImport(t *testing.T) {
	const size = 64
	used := &chunk{buffer: make([]byte, 1+size)}
	chunks := chunker{in: spoiler{strings.NewReader(strings.Repeat("{},", size)), used}, size: size, queue: []*chunk{used}}
	if err := chunks.next().err; !errors.Is(err, panics.ErrInternal) {
		t.Errorf("got %v", err)
	}
}

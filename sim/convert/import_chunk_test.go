package convert

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/sim/trace"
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
		exported(t, exportOf(t, small, `},{},{"`), "chrome"),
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
			file = file[:at] + string(`{}[],"x`[random.IntN(7)]) + file[at+1:]
		}
		if problem := chunksMatter(file, 1+random.IntN(500)); problem != "" {
			t.Fatalf("seed %d: %s\n%s", seed, problem, file)
		}
	}
}

func TestNearlyAllOfAnExportIsDecodedInChunks(t *testing.T) {
	file := exported(t, thrashingExport(t, ""), "chrome")
	chunks := chunker{in: strings.NewReader(file), size: 4096}
	var decoded int
	for c := chunks.next(); c.err == nil; c = chunks.next() {
		decoded += len(c.events)
	}
	if all := strings.Count(file, `"ph"`); decoded < all-100 {
		t.Errorf("%d of %d events", decoded, all)
	}
}

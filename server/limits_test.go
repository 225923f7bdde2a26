package server

import (
	"encoding/binary"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"testing"

	"gilscope/server/wire"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

// fileOf returns a trace file that has a description and an end.
func fileOf(t *testing.T, meta trace.Meta, end trace.Time) string {
	meta.Origin = trace.Measured
	return tracetest.File(t, &trace.Trace{Meta: &meta, Events: []trace.Event{{At: end, Thread: trace.NoThread, Kind: trace.End}}}, 1)
}

// Each file is small as it is sent, and would take far more than a run may.
func TestFilesAreChargedBeforeTheyTakeMemory(t *testing.T) {
	const limit = 32 << 20
	site := serve(t, func(c *Config) { c.Limits.Runs.Run.Bytes = limit })
	huge := strings.Repeat("x", 60<<20)
	start := fileOf(t, trace.Meta{}, 1)[:len(trace.Magic)+2]
	for name, file := range map[string]string{
		"an event's name":  `[{"ph": "X", "name": "` + huge + `"}]`,
		"a key":            `{"` + huge + `": 1}`,
		"a profile's name": `{"threads": [{"name": "` + huge + `"}]}`,
		"an export's list": `{"otherData": {"meta": {"stacks": [` + strings.Repeat("{},", 500_000) + `{}]}}}`,
		"a chunk":          start + string(binary.LittleEndian.AppendUint64(nil, trace.MaxChunkBytes)) + huge,
		"a trace's list":   fileOf(t, trace.Meta{Locks: make([]trace.Lock, 200_000)}, 1),
		"a trace's series": fileOf(t, trace.Meta{Series: make([]trace.Series, 5000)}, 1),
		"a trace's cores":  fileOf(t, trace.Meta{Cores: 60_000, Scheduled: true}, 1),
	} {
		body := tracetest.Gzip(file)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		answer := site.ask("api/traces", body)
		runtime.ReadMemStats(&after)
		// This counts garbage too.
		taken := after.TotalAlloc - before.TotalAlloc
		named := strings.Contains(answer.body, "32 MiB of memory for one run")
		if answer.status != http.StatusRequestEntityTooLarge || !named || taken > 3*limit {
			t.Errorf("%s took %d MiB, and got %d %.200s", name, taken>>20, answer.status, answer.body)
		}
	}
	// Length alone takes no memory.
	short := `{"ph": "M", "name": "` + huge[:1000] + `"},`
	site.refuses(http.StatusBadRequest, "no lock data", "api/traces", "["+strings.Repeat(short, 40_000)+"{}]")
}

func TestFilePastALimitOfItsFormatIsTooLarge(t *testing.T) {
	site := serve(t)
	var tracks strings.Builder
	for tid := range 60_001 {
		fmt.Fprintf(&tracks, `{"ph": "X", "cat": "gil", "tid": %d},`, tid)
	}
	for limit, file := range map[string]string{
		"64 MiB for one value": `["` + strings.Repeat("x", 65<<20) + `"]`,
		"60000 tracks":         "[" + tracks.String() + "{}]",
		"104 days":             fileOf(t, trace.Meta{}, 1<<53),
		"16 KiB for one name":  fileOf(t, trace.Meta{Program: strings.Repeat("x", 17<<10)}, 1),
	} {
		site.refuses(http.StatusRequestEntityTooLarge, limit, "api/traces", file)
	}
}

func TestExperimentIsChargedForWhatItExpandsTo(t *testing.T) {
	experiment := "threads: [steps: [" + strings.Repeat("io: 1ms, ", 15_000) + "]]"
	link := fetch[wire.Parsed](serve(t), "api/parse", experiment).Fragment
	site := serve(t, func(c *Config) { c.Limits.Runs.Bytes = 8 << 20 })
	site.refuses(http.StatusTooManyRequests, "8 MiB of memory", "api/link", link)

	aliased := "threads: [steps: &a [" + strings.Repeat("io: 1ms, ", 900) + "]" + strings.Repeat(", steps: *a", 20) + "]"
	site.refuses(http.StatusTooManyRequests, "8 MiB of memory", "api/parse", aliased)
	quoted := strings.NewReplacer("&", `\u0026`, "*", `\u002A`).Replace(aliased)
	site.dial("ws", `{"run": "`+quoted+`"}`).awaitError(wire.Busy, "8 MiB of memory")
}

func TestSweepPastItsLimitIsTooLarge(t *testing.T) {
	values := `["1"` + strings.Repeat(`, "1"`, 1024) + `]`
	request := `{"sweep": {"experiment": ` + countdown + `, "axes": [{"setting": "seed", "values": ` + values + `}]}}`
	serve(t).dial("ws", request).awaitError(wire.TooLarge, "the limit is 1024")
}

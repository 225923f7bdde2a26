package importer

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"

	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/export/exporttest"
	"gilscope/trace/tracetest"
)

func opened(t testing.TB, file string) (*trace.Trace, *analysis.Summary) {
	t.Helper()
	var got trace.Trace
	if err := Open(t.Context(), strings.NewReader(file), &got, Limits{}); err != nil {
		t.Fatal(err)
	}
	return &got, analysis.Summarize(tracetest.Valid(t, &got))
}

func hasNote(meta *trace.Meta, kind trace.NoteKind, words string) bool {
	return slices.ContainsFunc(meta.Notes, func(n trace.Note) bool { return n.Kind == kind && strings.Contains(n.Text, words) })
}

// shares sums up who held the lock and who waited, in microseconds.
func shares(s *analysis.Summary) (text string) {
	for _, t := range s.Threads {
		text += fmt.Sprintf("%s held %.0f waited %.0f; ", t.Name, t.GILHeld*1e6, t.GILWait.Total*1e6)
	}
	return text
}

func TestAChromeExportKeepsItsCountsAndFindings(t *testing.T) {
	e := exporttest.Thrashing(t, exporttest.Awkward)
	file := exporttest.Write(t, e, "chrome")
	lines := strings.Split(strings.TrimSuffix(file, "\n]}\n"), ",\n")
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(lines)-1, func(i, j int) { lines[i+1], lines[j+1] = lines[j+1], lines[i+1] })
	for form, file := range map[string]string{"clean": file, "shuffled": strings.Join(lines, ",\n") + ",\n]}"} {
		_, got := opened(t, file)
		describe := func(s *analysis.Summary) string {
			return fmt.Sprint(s.Acquires, s.Handoffs, *s.FailedWakeups, shares(s), s.Findings[0].Text)
		}
		if len(got.Findings) == 0 || describe(got) != describe(e.Summary) {
			t.Errorf("%s: got %+v, want %s", form, got, describe(e.Summary))
		}
	}
}

func TestACutOffChromeExportShowsItsIntactPart(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	file := exporttest.Write(t, e, "chrome")
	for form, file := range map[string]string{"plain": file, "gzipped": tracetest.Gzip(file)} {
		got, summary := opened(t, file[:len(file)/2])
		share := summary.Wall / e.Summary.Wall
		if summary.Ending != "cut-off" || !hasNote(got.Meta, trace.Damaged, "cut off at byte") || share < 0.3 || share > 0.7 ||
			math.Abs(float64(summary.Acquires)/float64(e.Summary.Acquires)-share) > 0.1 {
			t.Errorf("%s: %s after %.2f of the run, with %d of %d acquires: %v",
				form, summary.Ending, share, summary.Acquires, e.Summary.Acquires, got.Meta.Notes)
		}
	}
}

// gvlEvents is two Ruby threads that pass the lock once each way.
func gvlEvents() []string {
	events := []string{`{"ph": "M", "pid": 7, "name": "process_name", "args": {"name": "Ruby threads view"}}`}
	for _, change := range []struct {
		thread, at int
		state      string
	}{
		{0, 10, "started_tracing"}, {1, 20, "started"}, {1, 30, "wants_gvl"}, {0, 100, "wants_gvl"}, {1, 101, "running"},
		{1, 150, "gc"}, {1, 170, "running"}, {1, 201, "sleeping"}, {0, 210, "running"}, {1, 250, "died"}, {0, 300, "stopped_tracing"},
	} {
		events = append(events,
			fmt.Sprintf(`{"ph": "E", "pid": 7, "tid": %d, "ts": %d.000000}`, change.thread, change.at),
			fmt.Sprintf(`{"ph": "B", "pid": 7, "tid": %d, "ts": %d.000000, "name": %q}`, change.thread, change.at, change.state))
	}
	return append(events, `{"ph": "B", "pid": 0, "tid": 7, "ts": 10, "name": "Thread 0 (a)"}`,
		`{"ph": "M", "pid": 7, "tid": 0, "name": "thread_name", "args": {"name": "主线程"}}`)
}

func TestGVLTracingOpensHoweverItWasSaved(t *testing.T) {
	events := gvlEvents()
	list := "[\n" + strings.Join(events, ",\n")
	slices.Reverse(events)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(list + "]")
	_, clean := opened(t, list+"\n]\n")
	want := "主线程 held 180 waited 110; thread 1 held 100 waited 71; "
	if shares(clean) != want || clean.Threads[1].States["collecting"] != 20e-6 {
		t.Errorf("got %s, want %s", shares(clean), want)
	}
	for form, file := range map[string]string{
		"gzipped":           tracetest.Gzip(list + "]"),
		"trailing comma":    list + ",\n]",
		"no bracket":        list + "\n",
		"comma, no bracket": list + ",\n",
		"unsorted":          "[" + strings.Join(events, ",") + "]",
		"in an object":      `{"traceEvents": ` + list + `], "otherData": {"meta": 1}}`,
		"BOM and CRLF":      "\ufeff" + strings.ReplaceAll(list, "\n", "\r\n") + "]",
		"UTF-16":            wide,
	} {
		if _, got := opened(t, file); got.Checksum != clean.Checksum {
			t.Errorf("%s: got %s", form, shares(got))
		}
	}
	if got, _ := opened(t, list+"]\n"+list+"]"); !hasNote(got.Meta, trace.Damaged, "damaged after event 25") {
		t.Errorf("of two files in one: %v", got.Meta.Notes)
	}
	intact, _, _ := strings.Cut(list, "sleeping")
	got, cut := opened(t, intact)
	if cut.Ending != "cut-off" || cut.Wall != 160e-6 || !hasNote(got.Meta, trace.Damaged, "ends at 160 µs") {
		t.Errorf("cut off: %s after %v s: %v", cut.Ending, cut.Wall, got.Meta.Notes)
	}
}

// per4mFile is two threads whose holds overlap by a microsecond, as per4m's do.
func per4mFile(outer, inner, begin, end, pid string) string {
	event := func(name, phase string, thread, at int) string {
		return fmt.Sprintf(`{"name": %q, "ph": %q, "ts": 3485124%06d.0, "pid": %s, "tid": "%d", `+
			`"cat": "GIL state", "args": {"duraction": "1 us"}, "id": 1}`, name, phase, at, pid, thread)
	}
	events := []string{
		`{"pid": 40, "tid": 40, "ts": 3485124000000.0, "dur": 9, "name": "f (app.py:1)", "ph": "X", "cat": "FEE"}`,
		event(inner, end, 41, 0), // its begin came before the recording
	}
	for _, hold := range [][4]int{{40, 0, 2, 101}, {41, 50, 100, 200}, {40, 150, 205, 300}} {
		events = append(events, event(outer, begin, hold[0], hold[1]), event(inner, begin, hold[0], hold[2]),
			event(inner, end, hold[0], hold[3]), event(outer, end, hold[0], hold[3]))
	}
	return `{"traceEvents": [` + strings.Join(events, ", ") + `]}`
}

func TestPer4mOpensInEachOfItsForms(t *testing.T) {
	for _, file := range []string{
		per4mFile("GIL", "LOCK", "b", "e", "40"),
		per4mFile("GIL", "LOCK", "B", "E", `"40-GIL"`),
		per4mFile("GIL(take)", "GIL", "b", "e", "40"),
	} {
		got, summary := opened(t, file)
		want := "thread 40 held 193 waited 57; thread 41 held 100 waited 50; "
		if shares(summary) != want || !got.Meta.Threads[0].Main || !hasNote(got.Meta, trace.Remark, "overlap") {
			t.Errorf("got %s, want %s\n%s", shares(summary), want, file)
		}
	}
}

func TestPer4msInstantsGiveTheWaitsAndTheEndsOfHolds(t *testing.T) {
	for _, onlyLock := range []bool{false, true} {
		var events []string
		add := func(name, phase string, tid any, at int) {
			if !onlyLock || !strings.Contains(name, "(") {
				events = append(events, fmt.Sprintf(`{"name": %q, "ph": %q, "ts": %d, "pid": 40, "tid": %#v, "cat": "GIL state"}`,
					name, phase, at, tid))
			}
		}
		for _, hold := range []struct{ thread, asks, gets, drops, returns int }{
			{40, 0, 2, 90, 120}, {41, 50, 100, 200, 230}, {40, 150, 205, 300, 301},
		} {
			tid := fmt.Sprint(hold.thread)
			add("take", "i", hold.thread, hold.asks)
			add("drop", "i", hold.thread, hold.drops)
			add("GIL(take)", "b", tid, hold.asks)
			add("GIL", "b", tid, hold.gets)
			add("GIL(drop)", "b", tid, hold.drops)
			for _, name := range []string{"GIL(drop)", "GIL", "GIL(take)"} {
				add(name, "e", tid, hold.returns)
			}
		}
		add("take", "i", 41, 240) // the recording ends before its drop
		got, summary := opened(t, "["+strings.Join(events, ",")+"]")
		want := "thread 40 held 183 waited 57; thread 41 held 100 waited 50; "
		if shares(summary) != want || hasNote(got.Meta, trace.Remark, "overlap") {
			t.Errorf("only the lock: %v: got %s, want %s", onlyLock, shares(summary), want)
		}
	}
}

func checkSampled(t *testing.T, file string) {
	t.Helper()
	got, summary := opened(t, file)
	var held, waited float64
	for _, thread := range summary.Threads {
		held, waited = held+thread.GILHeld, waited+thread.GILWait.Total
	}
	if summary.Origin != trace.Sampled || got.Meta.SampleInterval <= 0 ||
		len(summary.Threads) < 3 || held < 0.1 || held > summary.Wall || waited < 0.05 {
		t.Errorf("%s every %v ns: %s", summary.Origin, got.Meta.SampleInterval, shares(summary))
	}
}

// sampledFixture is what Python 3.15.1 wrote for sampled.py, less its directory names.
func sampledFixture(t testing.TB) string {
	file, err := os.ReadFile("testdata/sampled.json.gz")
	if err != nil {
		t.Fatal(err)
	}
	unzipped, err := gzip.NewReader(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	text, err := io.ReadAll(unzipped)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestAGeckoProfileOpensAsSampled(t *testing.T) {
	file := sampledFixture(t)
	checkSampled(t, file)
	if _, cut := opened(t, file[:len(file)*2/3]); cut.Ending != "cut-off" || cut.Acquires == 0 {
		t.Errorf("cut off: %s with %d acquires", cut.Ending, cut.Acquires)
	}
}

func TestAFreshGeckoProfileOpens(t *testing.T) {
	path := filepath.Join(t.TempDir(), "profile.json")
	profiler := exec.CommandContext(t.Context(), spectest.Python(t, "3.15"), "-m",
		"profiling.sampling", "run", "-a", "--gecko", "-o", path, "testdata/sampled.py")
	said, err := profiler.CombinedOutput()
	file, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatalf("%v\n%s", err, said)
	}
	// How much a busy machine lets the profiler see varies.
	if _, summary := opened(t, string(file)); summary.Origin != trace.Sampled || summary.Acquires == 0 {
		t.Errorf("%s: %s", summary.Origin, shares(summary))
	}
}

func TestOpenSaysWhyItCannot(t *testing.T) {
	t.Parallel()
	var impossible bytes.Buffer
	w := trace.NewWriter(&impossible)
	w.Describe(&trace.Meta{})
	_ = w.Write([]trace.Event{{Kind: trace.Acquire}})
	flipped := []byte(tracetest.Gzip("[" + strings.Join(gvlEvents(), ",") + "]"))
	flipped[len(flipped)-8] ^= 1
	for _, c := range [][2]string{
		{"", "is empty"},
		{tracetest.Gzip(""), "is empty"},
		{gzipMagic + "junk", "gzip header"},
		{`{"course": 1, "parts": []}`, "this is a course"},
		{`{"origin": "measured", "threads": []}`, "this is a report"},
		{"threads:\n  - name: hog\n", "no trace that gilscope knows"},
		{"[]", "no lock data"},
		{`{"threads": [{"name": "hog", "steps": []}]}`, "no lock data"},
		{`[{"ph": "B", "name": "running", "ts": 0}, {"ph": "X", "name": "f", "ts": 1, "dur": 2}`, "no lock data"},
		{`{"traceEvents": [{"ph": "X", "cat": "fee", "name": "f", "ts": 1, "dur": 2}], "file_info": {}}`, "viztracer"},
		{`[{"args": {"filename": "a.py", "line": null}, "cat": "py-spy", "ph": "B", "tid": 18446744073709551615, "ts": 0}]`, "py-spy"},
		{`[{"ph": "B", "na`, "cut off at byte 16"},
		{`[{"ph": "B"} oops]`, "damaged after event 1"},
		{`{"otherData": {"gilscope": 2}, "traceEvents": [{"cat": "gil"}]}`, "newer gilscope"},
		{`{"otherData": {"gilscope": 1, "meta": {"cores": 1000000000000}}, "traceEvents": [{"cat": "gil"}]}`, "cannot be numbered"},
		{`[{"ph": "B", "name": "wants_gvl", "ts": 0}, {"ph": "B", "name": "running", "ts": 1e300}]`, "104 days"},
		{tracetest.Gzip(`[{"name": "` + strings.Repeat("x", MaxValueBytes+1<<17)), "64 MiB for one value"},
		{string(flipped), "gzip data is corrupt"},
		{`{"otherData": {"gilscope": 1, "meta": {"origin": "guessed"}}, "traceEvents": [{"cat": "gil"}]}`, "does not say whether"},
		{impossible.String(), "impossible trace"},
	} {
		var got trace.Trace
		err := Open(t.Context(), strings.NewReader(c[0]), &got, Limits{})
		if !errors.As(err, new(FileError)) || !strings.Contains(err.Error(), c[1]) || got.Meta != nil {
			t.Errorf("%.60q: got %v, want %q", c[0], err, c[1])
		}
	}
}

func TestOpenRefusesAFileThatExpandsPastItsLimit(t *testing.T) {
	file := "[" + strings.Join(gvlEvents(), ",") + strings.Repeat(" ", 1<<20) + "]"
	for _, file := range []string{file, tracetest.Gzip(file), "[" + strings.Repeat(" ", 2<<20), strings.Repeat(" ", 2<<20)} {
		err := Open(t.Context(), strings.NewReader(file), &trace.Trace{}, Limits{Expanded: 1 << 20})
		if err == nil || !strings.Contains(err.Error(), "limit of 1 MiB") {
			t.Errorf("got %v", err)
		}
	}
}

func TestACallerCanRefuseTheMemoryThatAFileNeeds(t *testing.T) {
	refusal := errors.New("no room")
	file := "[" + strings.Repeat(strings.Join(gvlEvents(), ",")+",", 5000) + "]"
	var told []int64
	err := Open(t.Context(), strings.NewReader(file), &trace.Trace{}, Limits{Holding: func(bytes int64) error {
		told = append(told, bytes>>20)
		if len(told) == 2 {
			return refusal
		}
		return nil
	}})
	if !errors.Is(err, refusal) || errors.As(err, new(FileError)) || len(told) != 2 || told[0] < 1 || told[1] <= told[0] {
		t.Errorf("got %v, after %v MiB", err, told)
	}
}

func TestAFailureToReadIsNotTheFilesFault(t *testing.T) {
	failure := errors.New("the disk failed")
	in := io.MultiReader(strings.NewReader("["+strings.Join(gvlEvents(), ",")), iotest.ErrReader(failure))
	if err := Open(t.Context(), in, &trace.Trace{}, Limits{}); !errors.Is(err, failure) || errors.As(err, new(FileError)) {
		t.Errorf("got %v", err)
	}
}

// FuzzOpen demands that an importer makes a valid trace of anything that it takes.
func FuzzOpen(f *testing.F) {
	small := spectest.Parse(f, `{python: "2.7", threads: [{name: w, count: 2, steps: [{countdown: 100}, {io: 1us}]}]}`)
	f.Add(exporttest.Write(f, exporttest.Of(f, small, ""), "chrome"))
	f.Add("[" + strings.Join(gvlEvents(), ",") + "]")
	f.Add(per4mFile("GIL", "LOCK", "b", "e", "40"))
	f.Add(`{"meta":{"interval":1},"threads":[{"pid":"1","markers":{"startTime":[0,1],"endTime":[1,3],` +
		`"data":[{"type":"WaitingforGIL"},{"type":"HasGIL"}]}}]}`)
	f.Fuzz(func(t *testing.T, file string) {
		if problem := chunksMatter(file, 200); problem != "" {
			t.Error(problem)
		}
		var got trace.Trace
		err := Open(t.Context(), strings.NewReader(file), &got, Limits{})
		if err == nil {
			err = got.Validate()
		} else if !strings.Contains(err.Error(), "impossible trace: event") || strings.HasPrefix(file, trace.Magic) {
			return
		}
		if err != nil {
			t.Error(err)
		}
	})
}

func TestAnExportWithAnyLinesMissingIsMended(t *testing.T) {
	t.Parallel()
	for seed := range int64(30) {
		lines := strings.Split(exporttest.Write(t, exporttest.Of(t, spectest.Random(seed), ""), "chrome"), "\n")
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		file := lines[0] + strings.Join(slices.DeleteFunc(lines[1:], func(string) bool { return random.IntN(4) == 0 }), "")
		if err := Open(t.Context(), strings.NewReader(file), &trace.Trace{}, Limits{}); err != nil && !strings.Contains(err.Error(), "lock") {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func BenchmarkOpenChromeExport(b *testing.B) {
	file := exporttest.Write(b, exporttest.Thrashing(b, ""), "chrome")
	b.SetBytes(int64(len(file)))
	for b.Loop() {
		if err := Open(b.Context(), strings.NewReader(file), trace.NewValidator(), Limits{}); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric(float64(b.Elapsed())/float64(b.N*strings.Count(file, `"ph":"X"`)), "ns/slice")
}

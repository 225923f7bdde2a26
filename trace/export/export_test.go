package export_test

import (
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"encoding/csv"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/internal/words"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/export"
	"gilscope/trace/export/exporttest"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

type exportedEvent struct {
	Ph, Cat, Name string
	Pid, Tid, ID  int
	Ts, Dur       float64
	Args          struct {
		Name    string
		Percent float64
	}
}

func (e exportedEvent) ns() (start, end int64) {
	start = int64(math.Round(e.Ts * 1000))
	return start, start + int64(math.Round(e.Dur*1000))
}

func chromeEventsOf(t *testing.T, text string) []exportedEvent {
	t.Helper()
	var file struct{ TraceEvents []exportedEvent }
	if err := json.Unmarshal([]byte(text), &file); err != nil {
		t.Fatal(err)
	}
	return file.TraceEvents
}

// svgTexts fails unless the picture is well-formed, and returns what it says.
func svgTexts(t *testing.T, svg string) (texts []string) {
	t.Helper()
	for _, bad := range []string{"NaN", "Inf", "%!", `width="-`, `height="-`} {
		if _, rest, found := strings.Cut(svg, bad); found {
			t.Fatalf("the picture has a bad number: %s%.60s", bad, rest)
		}
	}
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
}

func bundleOf(t *testing.T, page string) (bundle export.Bundle) {
	t.Helper()
	packed := regexp.MustCompile(`id="bundle">([^<]*)<`).FindStringSubmatch(page)[1]
	unpacked, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	if err == nil {
		err = json.NewDecoder(unpacked).Decode(&bundle)
	}
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

func TestExportsOfRandomRunsAgreeWithTheirSummaries(t *testing.T) {
	t.Parallel()
	for seed := range int64(20) {
		e := exporttest.Of(t, spectest.Random(seed), "")
		var held, wantHeld float64
		var failed int64
		ends := map[int]int64{}
		events := chromeEventsOf(t, exporttest.Write(t, e, "chrome"))
		if !slices.IsSortedFunc(events, func(a, b exportedEvent) int { return cmp.Compare(a.Ts, b.Ts) }) {
			t.Errorf("seed %d: the events are not in time order", seed)
		}
		for _, event := range events {
			if start, end := event.ns(); event.Ph == "X" {
				if start < ends[event.Tid] || end <= start {
					t.Fatalf("seed %d: %+v overlaps the slice before it", seed, event)
				}
				ends[event.Tid] = end
			}
			if event.Cat == "gil" {
				held += event.Dur / 1e6
			} else if event.Name == "failed-wakeup" {
				failed++
			}
		}
		for _, thread := range e.Summary.Threads {
			wantHeld += thread.GILHeld
		}
		if math.Abs(held-wantHeld) > 1e-9 || failed != *e.Summary.FailedWakeups {
			t.Errorf("seed %d: held %v s with %d failed wake-ups, want %v and %d", seed, held, failed, wantHeld, e.Summary.FailedWakeups)
		}

		rows, err := csv.NewReader(strings.NewReader(exporttest.Write(t, e, "csv"))).ReadAll()
		if err != nil || int64(len(rows)-1) != e.Summary.Events {
			t.Errorf("seed %d: %d rows (%v), want a head and %d events", seed, len(rows), err, e.Summary.Events)
		}
		svgTexts(t, exporttest.Write(t, e, "svg"))
		e.View = slide.View{From: e.To / 2, To: e.To/2 + e.To/50 + 1, Language: "zh", Theme: "dark"}
		svgTexts(t, exporttest.Write(t, e, "svg"))
	}
}

// Perfetto ties each end of an arrow to the last slice or mark that began on its track.
func TestChromeArrowsJoinHolds(t *testing.T) {
	t.Parallel()
	look := tile.NewLook()
	arrowsOf := func(e *export.Export) (ends int64) {
		last := map[int]exportedEvent{}
		for _, event := range chromeEventsOf(t, exporttest.Write(t, e, "chrome")) {
			switch hold := last[event.Tid]; event.Ph {
			case "X", "i":
				last[event.Tid] = event
			case "s", "f":
				ends++
				if hold.Ts != event.Ts || !slices.ContainsFunc(look.States, func(s tile.StateLook) bool { return s.Holds && s.Name == hold.Name }) {
					t.Fatalf("%+v would be tied to %+v", event, hold)
				}
			}
		}
		return ends / 2
	}
	for seed := range int64(30) {
		arrowsOf(exporttest.Of(t, spectest.Random(seed), ""))
	}
	e := exporttest.Of(t, spectest.Parse(t, `{duration: 32ms, threads: [{count: 2, steps: [{python: forever}]}]}`), "")
	if arrows := arrowsOf(e); arrows == 0 || arrows != e.Summary.Handoffs {
		t.Errorf("%d arrows for %d hand-offs", arrows, e.Summary.Handoffs)
	}
}

func TestChromeLoadIsTrue(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	var busy float64
	last := map[string]exportedEvent{}
	for _, event := range chromeEventsOf(t, exporttest.Write(t, e, "chrome")) {
		if event.Ph == "C" {
			busy += last[event.Name].Args.Percent * (event.Ts - last[event.Name].Ts)
			last[event.Name] = event
		}
	}
	wall := e.Summary.Wall * 1e6
	for _, event := range last {
		busy += event.Args.Percent * (wall - event.Ts)
	}
	if got := busy / wall / 100; math.Abs(got-*e.Summary.CoresBusy) > 0.002 {
		t.Errorf("%v cores busy, want %v", got, e.Summary.CoresBusy)
	}
}

func TestExportedTextStaysText(t *testing.T) {
	e := exporttest.Thrashing(t, exporttest.Awkward)
	e.Title, e.Caption = exporttest.Awkward, exporttest.Awkward+"\x00"

	chrome := exporttest.Write(t, e, "chrome")
	if !slices.ContainsFunc(chromeEventsOf(t, chrome), func(e exportedEvent) bool { return e.Cat == "gil" && e.Name == exporttest.Awkward }) {
		t.Error("chrome lost the holder's name")
	}
	rows, err := csv.NewReader(strings.NewReader(exporttest.Write(t, e, "csv"))).ReadAll()
	if err != nil || rows[1][1] != "'"+exporttest.Awkward {
		t.Errorf("csv has the name %q (%v)", rows[1][1], err)
	}
	texts := svgTexts(t, exporttest.Write(t, e, "svg"))
	if !slices.Contains(texts, exporttest.Awkward) || !slices.Contains(texts, exporttest.Awkward+"\ufffd") {
		t.Errorf("svg lost the title or the caption: %q", texts)
	}
	page := exporttest.Write(t, e, "html")
	bundle := bundleOf(t, page)
	if strings.Count(page, "</script>") != 1 || strings.Contains(page, "<svg") ||
		bundle.View.Title != exporttest.Awkward || bundle.Runs[0].Layout.Meta.Threads[0].Name != exporttest.Awkward {
		t.Error("html took text for markup, or lost it")
	}
	if strings.Contains(chrome, "private") || len(bundle.Runs[0].Layout.Meta.Functions) > 0 {
		t.Error("a directory's name was exported")
	}
}

func TestACSVRowNamesWhatItsEventRefersTo(t *testing.T) {
	run := tracetest.Written(t, `{"origin": "measured", "interpreters": [{"name": "main"}], "threads": [{"name": "a"}, {"name": "b,c"}]}
		0 a start
		1µs a notify object=1
		2µs - interval value=5
		3µs - end`)
	index := tile.NewIndex()
	if err := tracetest.Replay(run)(index); err != nil {
		t.Fatal(err)
	}
	_, got, _ := strings.Cut(exporttest.Write(t, &export.Export{Run: export.Run{Index: index, Replay: tracetest.Replay(run)}}, "csv"), "\n")
	if want := `0,a,start,,,0,measured
1000,a,notify,,"b,c",0,measured
2000,,interval,,main,5,measured
3000,,end,finished,,0,measured
`; got != want {
		t.Errorf("got\n%s", got)
	}
}

func TestASlideHasItsLegendAndFindings(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	texts := svgTexts(t, exporttest.Write(t, e, "svg"))
	for _, want := range []string{
		"Python 2.7", "w-1", "Core 1", "Thrashing", "Simulated threads", "waits for the GIL", "failed wake-up", "lock overhead",
	} {
		if !slices.Contains(texts, want) {
			t.Errorf("the slide does not say %q", want)
		}
	}
}

func TestASlideTranslatesTheNotesThatItKnows(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	notes := &e.Index.Layout().Meta.Notes
	notes.Add(trace.Remark, "note.signalled", "{1}")
	for _, old := range []string{"Only the first 0.5 s are shown: the file is cut off after byte 12.", "Something new."} {
		*notes = append(*notes, trace.Note{Stored: words.Stored{Text: old}})
	}
	e.Language = "zh"
	texts := svgTexts(t, exporttest.Write(t, e, "svg"))
	for _, want := range []string{"只显示前 0.5 s：在第 12 字节之后，文件被截断。", "程序被 {1} 终止。", "Something new."} {
		if !slices.Contains(texts, want) {
			t.Errorf("the slide does not say %q", want)
		}
	}
}

func TestASlideRefusesTooManyLanes(t *testing.T) {
	experiment := spectest.Parse(t, `{threads: [{count: 1100, steps: [{sleep: 1ms}]}]}`)
	e := exporttest.Of(t, experiment, "")
	exporttest.Write(t, e, "svg")
	e.Opened = []string{"group:0"}
	if err := e.Settle("svg"); err == nil || !strings.Contains(err.Error(), "limit is 1024") {
		t.Errorf("got %v", err)
	}
}

func TestAPyramidIsWholeOrKeepsToItsRoom(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	layout := e.Index.Layout()
	e.From, e.To = layout.End/3, layout.End/3+20*trace.Microsecond
	// listed is the time for which the tiles list every span of a thread.
	listed := func(tiles []tile.Tile) (total trace.Time, atView bool) {
		for _, cut := range tiles {
			for _, strip := range cut.Lanes {
				if strip.Lane == "thread:0" && !strip.Dense && strip.Counts == nil {
					total += min(cut.Key.End(), layout.End) - cut.Key.Start()
					atView = atView || cut.Key.Start() <= e.From && e.From < cut.Key.End()
				}
			}
		}
		return total, atView
	}
	whole, err := export.CutPyramid(e.Run, export.PyramidNumbers, e.View)
	if total, _ := listed(whole); err != nil || total != layout.End {
		t.Errorf("with room, %d of %d ns are listed (%v)", total, layout.End, err)
	}
	none, err := export.CutPyramid(e.Run, 0, e.View)
	if err != nil || len(none) != 1 || len(none[0].Lanes) != len(layout.Lanes)+1 {
		t.Errorf("without room there are %d tiles (%v), want the coarsest alone", len(none), err)
	}
}

type failingWriter struct{ room int }

func (w *failingWriter) Write(p []byte) (int, error) {
	w.room -= len(p)
	if w.room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func TestEveryExporterReportsAFailedWrite(t *testing.T) {
	t.Parallel()
	// Its Chrome export is written in several pieces.
	e := exporttest.Of(t, spectest.Parse(t, `{python: "2.7", threads: [{count: 2, steps: [{countdown: 50000}]}]}`), strings.Repeat("long", 50))
	for _, exporter := range export.Exporters() {
		size := len(exporttest.Write(t, e, exporter.Format))
		for _, room := range []int{0, size / 2, size - 1} {
			if err := exporter.Write(&failingWriter{room}, e); !errors.Is(err, io.ErrShortWrite) {
				t.Errorf("%s with room for %d of %d bytes: %v", exporter.Format, room, size, err)
			}
		}
	}
}

func TestABadViewNamesItsCause(t *testing.T) {
	e := exporttest.Thrashing(t, "")
	for want, view := range map[string]slide.View{
		"unknown language": {Language: "klingon"}, "no theme": {Theme: "pink"}, "negative": {From: -1}, "not after": {From: 5, To: 5},
		"the run ends": {From: trace.Second}, "limited to": {Title: strings.Repeat("x", export.TextMax+1)},
	} {
		e.View = view
		if err := e.Settle("svg"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v, want %q", err, want)
		}
	}
}

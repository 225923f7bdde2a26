package server

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

// sameEvents reports whether events of the socket are those of a trace, in all but their details.
func sameEvents(got []wire.Event, meta *trace.Meta, want []trace.Event) bool {
	return slices.EqualFunc(got, want, func(g wire.Event, w trace.Event) bool {
		return g.At == w.At && g.Kind == w.Kind.String() && g.Object == w.Object && g.Value == w.Value &&
			(w.Thread == trace.NoThread || g.Thread == meta.Threads[w.Thread].Name)
	})
}

func bodiesOf[T wire.Body](t testing.TB, messages []message) (bodies []T) {
	t.Helper()
	for _, m := range messages {
		if m.Type == (*new(T)).Type() {
			bodies = append(bodies, bodyOf[T](t, m))
		}
	}
	return bodies
}

func eventsOf(t testing.TB, messages []message) (events []wire.Event) {
	t.Helper()
	for _, body := range bodiesOf[wire.Events](t, messages) {
		events = append(events, body.Events...)
	}
	return events
}

// checkWhole checks that messages tell of a run in full, and once.
func checkWhole(t *testing.T, messages []message, want *trace.Trace) {
	t.Helper()
	summary := analysis.Summarize(want)
	if got := eventsOf(t, messages); !sameEvents(got, want.Meta, want.Events) {
		t.Errorf("got %d events of %d, or the wrong ones", len(got), len(want.Events))
	}
	var busy float64
	var covered trace.Time
	for _, load := range bodiesOf[wire.Load](t, messages) {
		if load.From != covered {
			t.Errorf("the load jumps from %d to %d", covered, load.From)
		}
		covered = load.At
		for _, share := range load.Cores {
			busy += share * (load.At - load.From).Seconds()
		}
	}
	if math.Abs(busy/summary.Wall-*summary.CoresBusy) > 1e-6 {
		t.Errorf("the loads add up to %v cores, not %v", busy/summary.Wall, summary.CoresBusy)
	}
	if found := bodiesOf[wire.Found](t, messages); len(found) != len(summary.Findings) || len(found) == 0 {
		t.Errorf("got %d findings of %d", len(found), len(summary.Findings))
	}
	if done := messages[len(messages)-1]; done.Summary.Checksum != summary.Checksum {
		t.Errorf("the summary is of another run: %s", done.raw)
	}
}

func TestScriptGetsEveryEvent(t *testing.T) {
	socket := serve(t).dial("ws", `{"run": `+countdown+`}`)
	messages := socket.until("done")
	checkWhole(t, messages, spectest.Run(t, countdown))
	if messages[0].Seq != 1 || len(bodiesOf[wire.Progress](t, messages)) == 0 {
		t.Errorf("no progress, or a first seq of %d", messages[0].Seq)
	}
	for range 2 {
		if host := bodyOf[wire.HostLoad](t, socket.await("host-load")); runtime.GOOS == "linux" && len(host.Cores) < runtime.NumCPU() {
			t.Errorf("this machine's load is %+v", host)
		}
	}
}

func resuming(request string, from message) string {
	return fmt.Sprintf(`{%s, "resume": {"seq": %d, "cursor": %q}}`, request, from.Seq, from.Cursor)
}

func TestResumeHasNoGapEvenOnAnotherServer(t *testing.T) {
	random, request := rand.New(rand.NewPCG(1, 2)), `"run": `+countdown
	site := serve(t)
	socket := site.dial("ws", "{"+request+"}")
	var messages []message
	for drops := 0; len(messages) == 0 || messages[len(messages)-1].Type != "done"; {
		m := socket.next()
		if m.Cursor == "" {
			continue
		}
		messages = append(messages, m)
		if m.Type == "reset" || m.Type == "error" {
			t.Fatalf("%s", m.raw)
		}
		// A new socket starts with run and progress, so it must get further than those.
		if m.Type != "run" && m.Type != "progress" && m.Type != "done" && random.IntN(2) == 0 {
			socket.vanish()
			drops++
			if drops%3 == 0 {
				site.stop()
				site = serve(t)
			}
			socket = site.dial("ws", resuming(request, m))
			socket.seq = m.Seq
		}
	}
	checkWhole(t, messages, spectest.Run(t, countdown))
}

func TestResumeIntoAnotherRunResets(t *testing.T) {
	site, want := serve(t), spectest.Run(t, countdown)
	id := fetch[wire.Run](site, "api/runs", countdown).ID
	for _, from := range []string{"nonsense", "other 0 0 0 0", id + " 9999999999 0 0 0", id + " 0 0 0 5"} {
		socket := site.dial("ws", resuming(`"run": `+countdown, message{Header: wire.Header{Cursor: from}}))
		socket.await("reset")
		checkWhole(t, socket.until("done"), want)
	}
}

func TestWindowGetsEventsOrExactTotals(t *testing.T) {
	site, whole := serve(t), spectest.Run(t, countdown)
	end := whole.Events[len(whole.Events)-1].At
	for _, c := range []struct {
		view           wire.Window
		events, totals bool
	}{
		{wire.Window{}, false, false},
		{wire.Window{From: end / 2, To: end/2 + 50*trace.Microsecond, Pixels: 1000}, true, false},
		{wire.Window{From: end / 3, To: end - 1001, Pixels: 130}, false, true},
	} {
		view, _ := json.Marshal(c.view)
		messages := site.dial("ws", fmt.Sprintf(`{"run": %s, "view": %s}`, countdown, view)).until("done")
		inside := slices.DeleteFunc(slices.Clone(whole.Events), func(e trace.Event) bool { return e.At < c.view.From || e.At >= c.view.To })
		events, totals := eventsOf(t, messages), bodiesOf[wire.Totals](t, messages)
		if len(events) > 0 != c.events || len(totals) > 0 != c.totals || c.events && !sameEvents(events, whole.Meta, inside) {
			t.Fatalf("%s: got %d events of %d, and %d totals", view, len(events), len(inside), len(totals))
		}
		if loads := bodiesOf[wire.Load](t, messages); len(loads) > 0 != (c.view.Pixels > 0) {
			t.Errorf("%s: got %d loads", view, len(loads))
		}
		// Every event inside takes one from its bin, which must leave none.
		for _, e := range inside {
			i := slices.IndexFunc(totals, func(t wire.Totals) bool { return e.At < t.From+t.Bin*trace.Time(len(t.Acquires)) })
			if !c.totals {
				break
			}
			lists := map[trace.Kind][]int64{
				trace.Acquire: totals[i].Acquires, trace.Release: totals[i].Releases, trace.FailedWake: totals[i].FailedWakeups,
			}
			if list := lists[e.Kind]; list != nil {
				list[(e.At-totals[i].From)/totals[i].Bin]--
			}
		}
		for _, total := range totals {
			if left := slices.Concat(total.Acquires, total.Releases, total.FailedWakeups); slices.Min(left) != 0 || slices.Max(left) != 0 {
				t.Errorf("%s: the totals from %d are off by %v", view, total.From, left)
			}
		}
	}
}

func TestDenseEncodingHasEveryEvent(t *testing.T) {
	numbers := 0
	messages := serve(t).dial("ws", `{"dense": true, "run": `+strconv.Quote("# YAML\n"+countdown)+`}`).until("done")
	for _, packed := range bodiesOf[wire.Packed](t, messages) {
		numbers += len(packed.Numbers)
	}
	if want := 6 * len(spectest.Run(t, countdown).Events); numbers != want || eventsOf(t, messages) != nil {
		t.Errorf("got %d numbers, want %d", numbers, want)
	}
}

func TestASubscriptionChangesWithoutRestartingItsRun(t *testing.T) {
	site := serve(t)
	socket := site.dial("ws", `{"tag": "a", "run": `+countdown+`, "subscribe": {}, "credit": 1}`)
	messages := socket.until("done")
	runURL := bodiesOf[wire.Started](t, messages)[0].Run.URL
	layouts := bodiesOf[wire.NewLayout](t, messages)
	if len(layouts) == 0 || eventsOf(t, messages) != nil {
		t.Fatalf("got %d layouts, and %d events", len(layouts), len(eventsOf(t, messages)))
	}
	socket.send(`{"subscribe": {"views": [{"from_ns": 0, "to_ns": 524288, "level": 10, "lanes": ["gil:0", "core:1"]}]}}`)
	for index := range 2 {
		messages = socket.until("tile")
		pushed := messages[len(messages)-1]
		want := fetch[tile.Tile](site, fmt.Sprintf("%s/tiles/10/%d?lanes=gil:0,core:1", runURL, index), "")
		if pushed.Tag != "a" || !reflect.DeepEqual(bodyOf[wire.NewTile](t, pushed).Tile, want) {
			t.Errorf("got %.300s, which is not the tile that HTTP gives", pushed.raw)
		}
		if len(bodiesOf[wire.Started](t, messages)) > 0 {
			t.Error("the answer began again")
		}
		socket.send(`{"credit": 1}`)
	}

	socket.send(`{}`)
	socket.send(`{"subscribe": {}}`)
	socket.awaitError(wire.BadInput, "beside run or open")
	socket.send(`{"credit": -1}`)
	socket.awaitError(wire.BadInput, "from 1")
}

package server

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strconv"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim/analysis"
	"gilscope/sim/spec/spectest"
	"gilscope/sim/trace"
)

// named is the slow twin of namedEvents.
func named(meta *trace.Meta, events []trace.Event) []wire.Event {
	all := make([]wire.Event, len(events))
	for i, e := range events {
		all[i] = wire.Event{At: e.At, Kind: e.Kind.String(), Detail: detailOf(&e), Object: e.Object, Value: e.Value}
		if e.Thread != trace.NoThread {
			all[i].Thread = meta.Threads[e.Thread].Name
		}
	}
	return all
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
	if got := eventsOf(t, messages); !slices.Equal(got, named(want.Meta, want.Events)) {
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
	if math.Abs(busy/summary.Wall-summary.CoresBusy) > 1e-6 {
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
		if messages = append(messages, m); m.Type == "reset" || m.Type == "error" {
			t.Fatalf("%s", m.raw)
		}
		// A new socket starts with run and progress, so it must get further than those.
		if m.Type != "run" && m.Type != "progress" && m.Type != "done" && random.IntN(2) == 0 {
			socket.vanish()
			if drops++; drops%3 == 0 {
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
	for _, from := range []string{"nonsense", cursor{run: "other"}.String(), cursor{run: id, events: 1 << 40}.String(), cursor{run: id, cut: 5}.String()} {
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
		if len(events) > 0 != c.events || len(totals) > 0 != c.totals || c.events && !slices.Equal(events, named(whole.Meta, inside)) {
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
			lists := map[trace.Kind][]int64{trace.Acquire: totals[i].Acquires, trace.Release: totals[i].Releases, trace.FailedWake: totals[i].FailedWakeups}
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

func TestHandWrittenJSON(t *testing.T) {
	for seed := range int64(30) {
		whole := spectest.Run(t, string(spectest.Random(seed).YAML()))
		whole.Meta.Threads[0].Name = "\"<线程>\\\n\xff"
		events := whole.Events[max(len(whole.Events)-1000, 0):]
		var packed wire.Packed
		var last trace.Time
		for _, e := range events {
			packed.Numbers = append(packed.Numbers, int64(e.At-last), int64(e.Thread), int64(e.Kind), int64(e.Detail), int64(e.Object), e.Value)
			last = e.At
		}
		for _, twins := range [][2]wire.Body{
			{namedEvents{events, namesOf(whole.Meta)}, wire.Events{Events: named(whole.Meta, events)}},
			{packedEvents(events), packed},
		} {
			got, _ := wire.Append(nil, wire.Header{}, twins[0])
			if want, err := wire.Append(nil, wire.Header{}, twins[1]); err != nil || string(got) != string(want) || !json.Valid(got) {
				t.Fatalf("seed %d: got %.300s\nwant %.300s", seed, got, want)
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

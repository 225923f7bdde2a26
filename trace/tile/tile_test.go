package tile_test

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

const thrashing = `{python: "2.7", cores: 2, threads: [{name: w, count: 2, steps: [{countdown: 60000}]}]}`

func simulate(t testing.TB, experiment *spec.Experiment) *trace.Trace {
	t.Helper()
	return spectest.Simulate(t, experiment, model.Options{MaxSteps: 1 << 40, MaxEvents: 30_000})
}

func cut(t testing.TB, index *tile.Index, key tile.Key, lanes ...string) tile.Tile {
	t.Helper()
	cut, err := index.Tile(key, lanes)
	if err != nil {
		t.Fatal(err)
	}
	return cut
}

// randomKey picks a tile of any level that holds a random event.
func randomKey(random *rand.Rand, run *trace.Trace) tile.Key {
	level := random.IntN(tile.LevelFor(run.Events[len(run.Events)-1].At+1, tile.Bins) + 2)
	return tile.Key{Level: level, Index: int64(run.Events[random.IntN(len(run.Events))].At>>level) / tile.Bins}
}

func TestTilesMatchTheSlowTwin(t *testing.T) {
	experiments := []*spec.Experiment{
		spectest.Parse(t, thrashing),
		spectest.Parse(t, `{cores: 12, threads: [{name: w, count: 20, steps: [{repeat: 9, steps: [{python: 1ms}, {io: 1ms}]}]}]}`),
	}
	for seed := range int64(60) {
		experiments = append(experiments, spectest.Random(seed))
	}
	var dense, counted int
	for seed, experiment := range experiments {
		run := simulate(t, experiment)
		index := tracetest.Feed(t, tile.NewIndex(), run)
		layout := index.Layout()
		naiveIndex := newNaiveIndex(run, layout)
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		for range 4 + 40/(1+seed) {
			key := randomKey(random, run)
			for _, lane := range layout.Lanes {
				got, want := cut(t, index, key, lane.ID).Lanes[0], naiveIndex.strip(key, lane)
				if problem := want.differsFrom(got, key, lane); problem != "" {
					t.Fatalf("lane %s of tile %v: %s\n%s", lane.ID, key, problem, experiment.YAML())
				}
				if got.Dense && lane.Members == nil {
					dense++
				}
				if got.Counts != nil {
					counted++
				}
			}
		}
	}
	if dense < 20 || counted < 20 {
		t.Errorf("only %d dense strips and %d with counts were tried", dense, counted)
	}
}

func TestLeapsAndTotalsAgreeWithAWalk(t *testing.T) {
	run := simulate(t, spectest.Parse(t, thrashing))
	index, random := tracetest.Feed(t, tile.NewIndex(), run), rand.New(rand.NewPCG(1, 1))
	for range 30 {
		from := run.Events[random.IntN(len(run.Events))].At
		to, shortest := from+1+trace.Time(random.Int64N(int64(index.End()))), trace.Time(random.IntN(1<<random.IntN(16)))
		for _, lane := range index.Layout().Lanes {
			times, marks := index.Totals(lane, from, to)
			var wide []tile.Span
			for span := range index.Spans(lane, from, to, 0) {
				times[span.Class] -= int64(span.End - span.Start)
				if span.End-span.Start >= shortest {
					wide = append(wide, span)
				}
			}
			for instant := range index.Instants(lane, from, to) {
				marks[instant.Mark]--
			}
			if slices.ContainsFunc(append(times, marks...), func(n int64) bool { return n != 0 }) {
				t.Fatalf("%s from %d to %d: the totals are out by %v and %v", lane.ID, from, to, times, marks)
			}
			if !slices.Equal(slices.Collect(index.Spans(lane, from, to, shortest)), wide) {
				t.Fatalf("%s from %d to %d: a span of %d or more was missed", lane.ID, from, to, shortest)
			}
		}
	}
}

func TestBinsAddUpToTheSummary(t *testing.T) {
	run := simulate(t, spectest.Parse(t, thrashing))
	index, summary := tracetest.Feed(t, tile.NewIndex(), run), tracetest.Feed(t, analysis.New(), run).Summary()
	root := tile.Key{Level: tile.LevelFor(index.End()+1, tile.Bins)}
	total := func(sums []tile.Sum, class int) (n int64) {
		for _, bin := range sums[slices.IndexFunc(sums, func(s tile.Sum) bool { return s.Class == class })].Bins {
			n += bin
		}
		return n
	}
	strips := cut(t, index, root, tile.AllThreads, "gil:0").Lanes
	if got := total(strips[0].Counts, int(tile.FailedWake)); got != *summary.FailedWakeups || got == 0 {
		t.Errorf("%d failed wake-ups, and the summary has %d", got, summary.FailedWakeups)
	}
	if got := total(strips[0].Counts, int(tile.Handoff)); got != summary.Handoffs {
		t.Errorf("%d hand-offs, and the summary has %d", got, summary.Handoffs)
	}
	if got := trace.Time(total(strips[1].Bins, 1)).Seconds(); got != summary.Threads[0].GILHeld {
		t.Errorf("held for %v s, and the summary has %v", got, summary.Threads[0].GILHeld)
	}
}

func TestACompleteTileNeverChanges(t *testing.T) {
	var complete int
	for seed := range int64(25) {
		run := simulate(t, spectest.Random(seed))
		if seed == 0 {
			run = simulate(t, spectest.Parse(t, thrashing))
		}
		whole, growing := tracetest.Feed(t, tile.NewIndex(), run), tile.NewIndex()
		growing.Describe(run.Meta)
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		for batch := range slices.Chunk(run.Events, len(run.Events)/7+1) {
			if err := growing.Write(batch); err != nil {
				t.Fatal(err)
			}
			for _, lane := range whole.Layout().Lanes {
				key := randomKey(random, run)
				if early := cut(t, growing, key, lane.ID); early.Complete {
					complete++
					if !reflect.DeepEqual(early, cut(t, whole, key, lane.ID)) {
						t.Fatalf("seed %d: lane %s of the complete tile %v changed", seed, lane.ID, key)
					}
				}
			}
		}
	}
	if complete < 100 {
		t.Errorf("only %d tiles were complete", complete)
	}
}

func TestReadingWhileWriting(t *testing.T) {
	run := simulate(t, spectest.Parse(t, thrashing))
	index := tile.NewIndex()
	index.Describe(run.Meta)
	var writer sync.WaitGroup
	writer.Go(func() {
		for batch := range slices.Chunk(run.Events, 100) {
			if err := index.Write(batch); err != nil {
				t.Error(err)
			}
		}
	})
	var held int64
	for range 50 {
		var now int64
		for _, sum := range cut(t, index, tile.Key{Level: 30}, "gils").Lanes[0].Bins {
			now += sum.Bins[0]
		}
		if now < held {
			t.Errorf("the time held fell from %d to %d", held, now)
		}
		held = now
	}
	writer.Wait()
}

func TestARecording(t *testing.T) {
	run, err := tracetest.ParseText(`{"origin": "measured", "cores": 1, "interpreters": [{"name": "main", "protocol": "timed"}],
		"threads": [{"name": "a"}, {"name": "b"}]}
		0ns a start
		0ns a request
		10ns a acquire
		100ns - core-load value=250000
		120ns - lost value=7
		150ns b start
		150ns b request
		300ns - core-load value=1000000`)
	if err != nil {
		t.Fatal(err)
	}
	early := *run.Meta
	early.Threads = early.Threads[:1]
	index := tracetest.Feed(t, tile.NewIndex(), &trace.Trace{Meta: &early, Events: run.Events[:5]})
	if cut(t, index, tile.Key{}, "loads").Complete {
		t.Error("a tile is complete before its load has been sampled")
	}
	tracetest.Feed(t, index, &trace.Trace{Meta: run.Meta, Events: run.Events[5:]})

	var ids []string
	for _, lane := range index.Layout().Lanes {
		ids = append(ids, lane.ID)
	}
	if want := []string{"gil:0", "thread:0", "thread:1", "load:0"}; !slices.Equal(ids, want) {
		t.Fatalf("lanes %v, want %v", ids, want)
	}
	strips := cut(t, index, tile.Key{Level: 1}, ids...).Lanes
	if got, want := strips[1].Spans.Class, []int{int(trace.WaitingForGIL), int(trace.Holding)}; !slices.Equal(got, want) {
		t.Errorf("a's states are %v, want %v", got, want)
	}
	if marks := strips[1].Marks; !slices.Equal(marks.Class, []int{int(tile.Lost)}) || marks.Value[0] != 7 {
		t.Errorf("a's marks are %+v, want 7 lost", marks)
	}
	if load := strips[3].Spans; !slices.Equal(load.End, []trace.Time{100, 300}) || !slices.Equal(load.Ref, []int32{250, 1000}) {
		t.Errorf("the load is %+v", load)
	}
}

func TestLikeLanesFold(t *testing.T) {
	run := simulate(t, spectest.Parse(t,
		`{cores: 256, threads: [{name: few, count: 8, steps: [{sleep: 1ms}]}, {name: many, count: 400, steps: [{sleep: 1ms}]}]}`))
	layout := tracetest.Feed(t, tile.NewIndex(), run).Layout()
	if len(layout.Lanes) != 11 || len(layout.Lanes[9].Members) != 400 || len(layout.Lanes[10].Members) != 256 {
		t.Errorf("%d lanes, want the GIL, 8 threads, a fold of 400 and a fold of 256", len(layout.Lanes))
	}
	if tones := layout.Tones; tones[0] == tones[1] || len(slices.Compact(slices.Clone(tones[8:]))) != 1 {
		t.Errorf("tones %v: want one each, and one for the fold", tones[:12])
	}
}

func TestBadRequestsNameTheirCause(t *testing.T) {
	index := tracetest.Feed(t, tile.NewIndex(), simulate(t, spectest.Parse(t, thrashing)))
	for _, c := range []struct {
		key   tile.Key
		lanes []string
		want  string
	}{
		{tile.Key{Level: -1}, nil, "no tile"},
		{tile.Key{Level: 46}, nil, "no tile"},
		{tile.Key{Index: -1}, nil, "no tile"},
		{tile.Key{Level: 40, Index: 1 << 60}, nil, "no tile"},
		{tile.Key{}, []string{"thread:2"}, "no lane"},
		{tile.Key{}, []string{"thread:-1"}, "no lane"},
		{tile.Key{}, []string{"group:2"}, "no lane"},
		{tile.Key{}, []string{""}, "no lane"},
		{tile.Key{}, []string{"threads", "threads"}, "twice"},
		{tile.Key{}, make([]string, 257), "at most 256"},
	} {
		if _, err := index.Tile(c.key, c.lanes); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%v %q: %v, want %q", c.key, c.lanes, err, c.want)
		}
	}
	for _, e := range []trace.Event{
		{At: 0}, {At: 1 << 50, Thread: 9}, {At: 1 << 50, Kind: trace.OnCore, Object: 2}, {At: 1 << 50, Kind: trace.LockTake},
	} {
		if index.Write([]trace.Event{e}) == nil {
			t.Errorf("%+v was accepted", e)
		}
	}
}

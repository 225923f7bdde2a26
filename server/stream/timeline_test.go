package stream

import (
	"context"
	"encoding/json"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
	"gilscope/trace/tile"
)

const countdown = `{python: "2.7", cores: 2, threads: [{count: 2, steps: [countdown: 30000]}, {steps: [sleep: 1s]}]}`

// A viewer is a client that keeps what it is sent, of a run that the test writes piece by piece.
type viewer struct {
	*testing.T
	*Subscription
	run    *runs.Hold
	unsent []trace.Event
	pieces chan []trace.Event

	// stall makes the stream wait in its next send.
	stall sync.WaitGroup
	// These may be read once the stream is at rest.
	layout   tile.Layout
	strips   map[strip]tile.Strip
	types    []string
	tiles    []tile.Key
	problems []string
	repeats  int // of strips that could not change
}

// watch must be called in a synctest bubble.
func watch(t *testing.T, whole *trace.Trace, request wire.Request) *viewer {
	v := &viewer{T: t, unsent: whole.Events, pieces: make(chan []trace.Event), strips: map[strip]tile.Strip{}}
	source := func(ctx context.Context, sink trace.Sink) error {
		sink.Describe(whole.Meta)
		for {
			select {
			case <-ctx.Done():
				return ctx.Err()
			case piece := <-v.pieces:
				if err := sink.Write(piece); err != nil || piece[len(piece)-1].Kind == trace.End {
					return err
				}
			}
		}
	}
	cache := runs.NewCache(runs.Limits{Bytes: 1 << 30}, "")
	var err error
	v.run, err = cache.Open(sim.Job{Source: source}, runs.Presenter)
	if err != nil {
		t.Fatal(err)
	}
	v.Subscription = Subscribe(&request)
	options := Options{
		Client: v.receive, Request: &request, Subscription: v.Subscription,
		NewAccount: func() *runs.Account { return nil },
	}
	var following sync.WaitGroup
	following.Go(func() {
		if err := Follow(t.Context(), v.run, options); t.Context().Err() == nil {
			t.Errorf("the stream ended: %v", err)
		}
	})
	t.Cleanup(func() {
		following.Wait()
		cache.Close()
	})
	v.rest()
	return v
}

func (v *viewer) receive(_ string, body wire.Body) error {
	v.stall.Wait()
	var message struct {
		wire.NewLayout
		wire.Extent
		wire.NewTile
		Message string
	}
	text, err := wire.Append(nil, wire.Header{}, body)
	if err == nil {
		err = json.Unmarshal(text, &message)
	}
	v.types = append(v.types, body.Type())
	switch body.Type() {
	case "layout":
		v.layout = message.Layout
	case "extent":
		v.layout.End = message.End
	case "error":
		v.problems = append(v.problems, message.Message)
	case "tile":
		v.tiles = append(v.tiles, message.Tile.Key)
		for _, sent := range message.Tile.Lanes {
			id := strip{message.Tile.Key, sent.Lane}
			if before, had := v.strips[id]; had && !before.Growing {
				v.repeats++
			}
			v.strips[id] = sent
		}
	}
	return err
}

// rest waits until the stream has nothing more to do.
func (v *viewer) rest() {
	time.Sleep(time.Second)
	synctest.Wait()
}

// grow adds so many events to the run, or as many as are left.
func (v *viewer) grow(events int) {
	if n := min(events, len(v.unsent)); n > 0 {
		v.pieces <- v.unsent[:n]
		v.unsent = v.unsent[n:]
	}
	v.rest()
}

func (v *viewer) finish() { v.grow(len(v.unsent)) }

// look subscribes as a page does.
func (v *viewer) look(views ...wire.Viewport) {
	next := wire.Subscription{Views: views}
	for id, had := range v.strips {
		if !had.Growing {
			next.Held = append(next.Held, wire.Strips{Key: id.key, Lanes: []string{id.lane}})
		}
	}
	v.Change(&wire.Request{Subscribe: &next})
	v.rest()
}

// check compares what the viewer has of a view with what the index has now.
func (v *viewer) check(view wire.Viewport) {
	v.Helper()
	want := v.run.Index.Layout()
	if jsonOf(v.T, v.layout) != jsonOf(v.T, want) {
		v.Fatalf("the layout is %+v, not %+v", v.layout, want)
	}
	key := tile.Key{Level: view.Level, Index: int64(view.From>>view.Level) / tile.Bins}
	for ; key.Start() < view.To && key.Start() <= want.End; key.Index++ {
		cut, err := v.run.Index.Tile(key, view.Lanes)
		if err != nil {
			v.Fatal(err)
		}
		for _, lane := range cut.Lanes {
			if got := v.strips[strip{key, lane.Lane}]; !reflect.DeepEqual(got, lane) {
				v.Fatalf("%v has\n%.500s, not\n%.500s", key, jsonOf(v.T, got), jsonOf(v.T, lane))
			}
		}
	}
}

func jsonOf(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func subscribed(views ...wire.Viewport) wire.Request {
	return wire.Request{Subscribe: &wire.Subscription{Views: views}}
}

// tilesOf is a view of the first so many tiles of a level.
func tilesOf(level int, tiles int64, lanes ...string) wire.Viewport {
	return wire.Viewport{To: tile.Key{Level: level, Index: tiles}.Start(), Level: level, Lanes: lanes}
}

// sampleLoad makes a run like a recording, whose cores have samples of load that tell of time already past.
func sampleLoad(run *trace.Trace, random *rand.Rand) {
	run.Meta.Scheduled = false
	for range 20 {
		before := random.IntN(len(run.Events))
		sample := trace.Event{
			At: run.Events[before].At, Thread: trace.NoThread, Kind: trace.CoreLoad,
			Object: int32(random.IntN(run.Meta.Cores)), Value: random.Int64N(1e6),
		}
		run.Events = slices.Insert(run.Events, before, sample)
	}
}

func TestASubscriberHasWhatTheIndexHasAndGetsItOnce(t *testing.T) {
	for seed := range int64(30) {
		whole := spectest.Run(t, string(spectest.Random(seed).YAML()))
		end := whole.Events[len(whole.Events)-1].At + 1
		random := rand.New(rand.NewPCG(uint64(seed), 0))
		if seed%2 == 1 {
			sampleLoad(whole, random)
		}
		synctest.Test(t, func(t *testing.T) {
			v := watch(t, whole, subscribed())
			view := tilesOf(40, 1, "threads")
			v.look(view)
			for range 16 {
				if random.IntN(2) == 0 {
					view.From = trace.Time(random.Int64N(int64(end)))
					view.To = view.From + 1 + end>>random.IntN(12)
					view.Level = tile.LevelFor(view.To-view.From, 600)
					view.Lanes = []string{"threads"}
					for _, lane := range v.layout.Lanes {
						view.Lanes = append(view.Lanes, lane.ID)
					}
					view.Lanes = slices.Compact(slices.Sorted(slices.Values(view.Lanes)))
					v.look(view)
				}
				v.grow(1 + random.IntN(1+len(whole.Events)/6))
				v.check(view)
			}
			v.finish()
			v.check(view)
			if v.repeats > 0 || v.problems != nil || !v.layout.Done || slices.Contains(v.types, "events") {
				t.Errorf("seed %d: %d strips came twice; problems %q; messages %v", seed, v.repeats, v.problems, v.types)
			}
		})
	}
}

func TestTheRunGrowsOnlyAfterItsTiles(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		v := watch(t, whole, subscribed(tilesOf(30, 1, "gil:0", "core:1")))
		v.grow(len(whole.Events) / 2)
		v.types = nil
		v.grow(100)
		if want := []string{"progress", "tile", "extent"}; !slices.Equal(v.types, want) {
			t.Errorf("got %v, want %v", v.types, want)
		}
	})
}

func TestOnlyTheGrowingLanesOfATileComeAgain(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		// The sleeper's span stays open, so the tile is not complete although the run has passed it.
		v := watch(t, whole, subscribed(tilesOf(11, 1, "thread:0", "thread:2")))
		v.grow(len(whole.Events) / 2)
		clear(v.strips)
		v.grow(100)
		want := []strip{{tile.Key{Level: 11}, "thread:2"}}
		if got := slices.Collect(maps.Keys(v.strips)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}

func TestAStripIsSentAgainOnlyIfTheClientHasDroppedIt(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		v := watch(t, whole, subscribed())
		v.finish()
		v.look(tilesOf(10, 2, "gil:0"))
		// This one crosses those two tiles on their way, and so does not list them.
		v.Change(new(subscribed(tilesOf(10, 3, "gil:0"), tilesOf(10, 1, "gil:0"))))
		v.rest()
		v.look(tilesOf(10, 3, "gil:0"))
		delete(v.strips, strip{tile.Key{Level: 10, Index: 1}, "gil:0"})
		v.look(tilesOf(10, 3, "gil:0"))
		want := []tile.Key{{Level: 10}, {Level: 10, Index: 1}, {Level: 10, Index: 2}, {Level: 10, Index: 1}}
		if !slices.Equal(v.tiles, want) {
			t.Errorf("got %v, want %v", v.tiles, want)
		}
	})
}

func TestAStalledClientSkipsViewsAndDelaysNoRun(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		v := watch(t, whole, subscribed())
		v.grow(len(whole.Events) / 2)
		v.stall.Add(1)
		for level := 1; level <= 10; level++ {
			v.look(tilesOf(level, 2, "gil:0"))
		}
		v.finish()
		if !v.run.State().Over() {
			t.Error("the run waits for its client")
		}
		v.stall.Done()
		v.rest()
		if want := []tile.Key{{Level: 1}, {Level: 10}, {Level: 10, Index: 1}}; !slices.Equal(v.tiles, want) {
			t.Errorf("got %v, want %v", v.tiles, want)
		}
	})
}

func TestCreditLimitsTilesButNotTheSummary(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		view := tilesOf(10, 5, "gil:0")
		request := subscribed(view)
		request.Credit = 2
		v := watch(t, whole, request)
		v.finish()
		if len(v.tiles) != 2 || !slices.Contains(v.types, "done") {
			t.Fatalf("with a credit of 2 came %v", v.types)
		}
		v.Change(&wire.Request{Credit: 1 << 62})
		v.rest()
		v.check(view)
	})
}

func TestABadSubscriptionNamesItsCauseAndLosesNothing(t *testing.T) {
	whole := spectest.Run(t, countdown)
	synctest.Test(t, func(t *testing.T) {
		v := watch(t, whole, subscribed())
		v.finish()
		for cause, view := range map[string]wire.Viewport{
			"from_ns below to_ns": {From: 5, To: 5, Lanes: []string{"gil:0"}},
			"level from 0 to 45":  {To: 5, Level: -1, Lanes: []string{"gil:0"}},
			"has lanes":           {To: 5},
			"by their ids":        tilesOf(3, 1, strings.Repeat("x", 100)),
			"the limit is 8192":   {To: 1<<53 - 1, Lanes: []string{"gil:0"}},
			`no lane "thread:9"`:  tilesOf(3, 9, "thread:9"),
		} {
			v.problems = nil
			v.look(view)
			if len(v.problems) != 1 || !strings.Contains(v.problems[0], cause) {
				t.Errorf("got %q, want %q", v.problems, cause)
			}
		}
		v.look(tilesOf(20, 1, "gil:0"))
		v.check(tilesOf(20, 1, "gil:0"))
	})
}

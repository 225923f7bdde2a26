package runs

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"testing"

	"gilscope/sim"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

func TestOldRunsMakeRoom(t *testing.T) {
	const bytes, runs = 5 << 20, 24
	cache := newCache(t, bytes)
	var ids []string
	for seed := range runs {
		hold := open(t, cache, jobOf(t, small, fmt.Sprint("seed=", seed)), Presenter)
		if finish(t, hold).Summary.Partial || cache.Usage().Bytes > bytes {
			t.Fatalf("run %d was cut short, or overfilled the cache: %+v", seed, cache.Usage())
		}
		ids = append(ids, hold.ID)
		if seed > 0 {
			hold.Release()
		}
	}
	for i, want := range map[int]bool{0: true, 1: false, runs - 1: true} {
		if _, found := cache.Find(ids[i]); found != want {
			t.Errorf("run %d is kept: %v", i, found)
		}
	}
}

func TestHeavyRunGivesWay(t *testing.T) {
	for _, c := range []struct {
		heavy, light Rank
		givesWay     bool
	}{{Visitor, Visitor, true}, {Visitor, Presenter, true}, {Presenter, Visitor, false}} {
		cache := newCache(t, 6<<20)
		heavy := open(t, cache, jobOf(t, endless), c.heavy)
		if notes := finish(t, heavy).Notes; len(notes) != 1 || !strings.Contains(notes[0].String(), "6 MiB of memory for all runs") {
			t.Fatalf("the heavy run's notes are %q", notes)
		}
		light, err := open(t, cache, jobOf(t, small, "threads[0].steps[0].countdown=200000"), c.light).Wait(t.Context())
		whole := err == nil && !light.Result.Summary.Partial
		if gaveWay := IsBusy(context.Cause(heavy.Alive)); gaveWay != c.givesWay || whole != c.givesWay {
			t.Errorf("%+v: the heavy run gave way: %v; the light one is whole: %v (%v)", c, gaveWay, whole, err)
		}
	}
}

// growingSource stands for a recording that meets new functions without end.
func growingSource(ctx context.Context, sink trace.Sink) error {
	var functions []trace.FunctionInfo
	for ctx.Err() == nil {
		functions = append(functions, make([]trace.FunctionInfo, 50)...)
		sink.Describe(&trace.Meta{Functions: functions})
	}
	return ctx.Err()
}

func TestFilesLeaveRoomForLessons(t *testing.T) {
	for _, rank := range []Rank{Visitor, Presenter} {
		cache := newCache(t, 40<<20)
		file := open(t, cache, sim.Job{Source: growingSource}, rank)
		finish(t, file)
		if finish(t, open(t, cache, jobOf(t, small), Visitor)).Summary.Partial {
			t.Errorf("a file of rank %d has left no room", rank)
		}
		if kept := file.Alive.Err() == nil; kept != (rank == Presenter) {
			t.Errorf("a file of rank %d is kept: %v", rank, kept)
		}
	}
}

const wide = `{python: "2.7", cores: 64, threads: [{count: 1000, steps: [{countdown: 500}]}]}`

func liveBytes() int64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC() // Pools last through one.
	runtime.ReadMemStats(&stats)
	return int64(stats.HeapAlloc)
}

func TestKeptRunsTakeWhatTheyAreChargedFor(t *testing.T) {
	long, wordy := strings.Replace(small, "50000", "500000", 1), "threads: [{steps: ["+strings.Repeat("io: 1us, ", 2000)+"]}]"
	for _, text := range []string{long, wide, wordy} {
		cache, before := newCache(t, 1<<30), liveBytes()
		finish(t, open(t, cache, jobOf(t, text), Visitor))
		if taken, charged := liveBytes()-before, cache.Usage().Bytes; taken > charged*5/4 || taken < charged/3 {
			t.Errorf("%.80s takes %d KiB, and is charged %d", text, taken>>10, charged>>10)
		}
	}
}

func TestARunIsChargedForBeingExplained(t *testing.T) {
	cache := newCache(t, 1<<30)
	run := open(t, cache, jobOf(t, wide, "threads[0].steps[0].countdown=5000"), Visitor)
	finish(t, run)
	live, used := liveBytes(), cache.Usage().Bytes
	explain := func(slot *Slot) error { return run.Explain(slot, run.State().At, func(*analysis.Explainer) {}) }

	unwanted, stop := context.WithCancel(t.Context())
	err := cache.Do(unwanted, Visitor, 0, func(slot *Slot) error {
		stop()
		return explain(slot)
	})
	begun := cache.Usage().Bytes - used
	if !errors.Is(err, context.Canceled) {
		t.Errorf("a reader who had left got %v", err)
	}
	err = cache.Do(t.Context(), Visitor, 0, explain)
	taken, charged := liveBytes()-live, cache.Usage().Bytes-used
	if err != nil || taken > charged*5/4 || taken < charged*3/4 || charged < 4*begun {
		t.Errorf("it takes %d KiB and is charged %d, of which %d for a reader who had left (%v)", taken>>10, charged>>10, begun>>10, err)
	}
}

func TestThreadsArePaidForBeforeTheyAreMade(t *testing.T) {
	cache := newCache(t, 8<<20)
	idle := open(t, cache, jobOf(t, small), Visitor)
	finish(t, idle)
	idle.Release()

	_, kept := open(t, cache, jobOf(t, wide), Visitor).Wait(t.Context())
	_, swept := cache.Runner(Visitor)(t.Context(), jobOf(t, wide))
	for _, err := range []error{kept, swept} {
		if !IsBusy(err) || !strings.Contains(err.Error(), "could not start, because it reached the limit of 8 MiB") {
			t.Errorf("got %v", err)
		}
	}
	if idle.Alive.Err() != nil {
		t.Error("a run gave way to one that could never fit")
	}
}

func TestOtherWorkSharesTheMemory(t *testing.T) {
	const bytes = 8 << 20
	cache := newCache(t, bytes)
	do := func(rank Rank) error {
		return cache.Do(t.Context(), rank, bytes*3/4, func(*Slot) error {
			if used := cache.Usage().Bytes; used < bytes*3/4 || used > bytes {
				t.Errorf("%d bytes are in use", used)
			}
			return nil
		})
	}
	heavy := open(t, cache, jobOf(t, endless), Visitor)
	finish(t, heavy)
	if err := do(Visitor); !IsBusy(err) || heavy.Alive.Err() != nil {
		t.Errorf("beside a run that fills the memory, a visitor's work got %v, and the run %v", err, heavy.Alive.Err())
	}
	if err := do(Presenter); err != nil || heavy.Alive.Err() == nil || cache.Usage().Bytes != 0 {
		t.Errorf("the presenter's work got %v, and left %+v", err, cache.Usage())
	}
}

func TestJSONCountsBeforeItsFirstEvent(t *testing.T) {
	var file strings.Builder
	for at := range 200_000 {
		fmt.Fprintf(&file, `,{"ph":"B","name":"running","pid":1,"tid":1,"ts":%d},{"ph":"E","pid":1,"tid":1,"ts":%[1]d.5}`, at)
	}
	run := cacheWith(t, Budget{Bytes: 1 << 20}).Runner(Visitor)
	_, err := run(t.Context(), sim.Job{File: strings.NewReader("[" + file.String()[1:] + "]")})
	if err == nil || !strings.Contains(err.Error(), "could not start, because it reached the limit of 1 MiB") {
		t.Errorf("got %v", err)
	}
}

// recordingOf stands for a recording that takes about so many bytes.
func recordingOf(bytes int) sim.Job {
	return sim.Job{Source: func(_ context.Context, sink trace.Sink) error {
		sink.Describe(&trace.Meta{Functions: make([]trace.FunctionInfo, bytes/keptStepBytes)})
		return sink.Write([]trace.Event{{Thread: trace.NoThread, Kind: trace.End}})
	}}
}

func TestThePresentersRecordingOutlastsVisitorsRuns(t *testing.T) {
	cache := newCache(t, 8<<20)
	recording := open(t, cache, recordingOf(1<<20), Presenter)
	finish(t, recording)
	recording.Release() // The presenter turns to a lesson, and visitors fill the memory.
	heavy := open(t, cache, jobOf(t, endless), Visitor)
	finish(t, heavy)

	if finish(t, open(t, cache, jobOf(t, small, "threads[0].steps[0].countdown=200000"), Presenter)).Summary.Partial {
		t.Error("the presenter's lesson was cut short")
	}
	if recording.Alive.Err() != nil || heavy.Alive.Err() == nil {
		t.Errorf("the recording got %v, and the visitor's run %v", recording.Alive.Err(), heavy.Alive.Err())
	}
}

func TestThePresenterDoesNotInheritARunThatWasCutShort(t *testing.T) {
	cache, lesson := newCache(t, 8<<20), jobOf(t, small, "threads[0].steps[0].countdown=1000000")
	var followed *Hold
	err := cache.Reserve(t.Context(), Presenter, 5<<20, func(context.Context) error {
		followed = open(t, cache, lesson, Visitor)
		if !finish(t, followed).Summary.Partial {
			t.Error("the visitor's run found room")
		}
		return nil
	})
	if result := finish(t, open(t, cache, lesson, Presenter)); err != nil || result.Summary.Partial {
		t.Errorf("the presenter got %q (%v)", result.Notes, err)
	}
	if why := context.Cause(followed.Alive); !IsBusy(why) {
		t.Errorf("the visitor is told %v", why)
	}
}

func TestWorkThatCannotFitPushesNothingOut(t *testing.T) {
	cache := newCache(t, 8<<20)
	finish(t, open(t, cache, recordingOf(4<<20), Presenter))
	upload := open(t, cache, recordingOf(1<<20), Visitor)
	finish(t, upload)
	upload.Release()
	err := cache.Reserve(t.Context(), Visitor, 6<<20, func(context.Context) error { return nil })
	if !IsBusy(err) || upload.Alive.Err() != nil {
		t.Errorf("the work got %v, and the upload %v", err, upload.Alive.Err())
	}
}

func TestABaselineThatFindsNoRoomIsBusyRatherThanUnfair(t *testing.T) {
	job := jobOf(t, `{threads: [{count: 2, steps: [{tasks: 9000, steps: [io: 1s]}]}]}`)
	result, err := sim.Run(t.Context(), job, sim.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if alone, err := Baseline(t.Context(), job.Experiment, result.Summary, newCache(t, 1<<30).Runner(Visitor)); alone == 0 {
		t.Fatalf("with room there is no baseline (%v)", err)
	}
	if _, err := Baseline(t.Context(), job.Experiment, result.Summary, newCache(t, 4<<20).Runner(Visitor)); !IsBusy(err) {
		t.Errorf("got %v", err)
	}
}

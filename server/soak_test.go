package server

import (
	"fmt"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"gilscope/server/wire"
	"gilscope/sim/challenge"
	"gilscope/sim/replay"
	"gilscope/sim/spec/spectest"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

// part is the test as one visitor sees it: its sockets close when its visit ends.
type part struct {
	testing.TB
	cleanups []func()
}

func (p *part) Cleanup(cleanup func()) { p.cleanups = append(p.cleanups, cleanup) }

// visits are the kinds of visitor in a soak. Each gets a number that differs from visit to visit.
func visits(file string, room wire.RoomAddress) []func(*site, int64) {
	return []func(*site, int64){
		func(s *site, n int64) { // A student edits, and zooms.
			text := spectest.Random(n).YAML()
			socket := s.dial("ws", fmt.Sprintf(`{"view": {}, "run": %q}`, fetch[wire.Parsed](s, "api/parse", string(text)).YAML))
			run := socket.await("run").Run
			socket.await("done")
			fetch[wire.Baseline](s, run.URL+"/baseline", "")
			for level := 8; level < 24; level += 4 {
				fetch[tile.Tile](s, fmt.Sprintf("%s/tiles/%d/0?lanes=threads,cores", run.URL, level), "")
			}
		},
		func(s *site, n int64) { // A script loses its connection, and resumes.
			request := fmt.Sprintf(`"run": {"seed": %d, %s`, n, countdown[1:])
			first := s.dial("ws", "{"+request+"}")
			from := first.await("events")
			first.vanish()
			s.dial("ws", resuming(request, from)).skipTo("done")
		},
		func(s *site, n int64) { // Somebody starts a heavy run, stops reading, and leaves.
			s.dial("ws", fmt.Sprintf(`{"run": {"seed": %d, %s}`, n, endless[1:])).await("run")
			time.Sleep(500 * time.Millisecond)
		},
		func(s *site, _ int64) {
			s.dial("ws", `{"sweep": {"experiment": `+countdown+
				`, "seeds": 2, "axes": [{"setting": "cores", "values": ["1", "2", "3"]}]}}`).await("sweep-done")
			fetch[wire.Run](s, "api/traces", file)
		},
		func(s *site, n int64) { // A student runs a program, and looks at its lines.
			socket := s.dial("ws", fmt.Sprintf(`{"view": {}, "run": {"seed": %d, "program": %s}}`, n, jsonOf(countless)))
			run := socket.await("run").Run
			socket.await("done")
			fetch[analysis.Lines](s, run.URL+"/lines?t_ns=100000", "")
			fetch[replay.Variables](s, run.URL+"/variables?t_ns=100000", "")
		},
		func(s *site, n int64) { // Another explores a challenge, makes a move, and leaves in the midst of a long search.
			c, _ := challenge.Find("overdraw")
			source := fmt.Sprintf("%s# %d\n", c.Experiment.Program, n)
			s.dial("ws", exploring(source, `, "versions": ["3.9", "3.14t"]`)).lastReports()
			fetch[struct{}](s, "api/position", `{"schedule": "0 1:2 stop", "program": `+jsonOf(source)+`}`)
			s.dial("ws", exploring(countless, "")).await("explored")
		},
		func(s *site, n int64) { // A phone joins, votes and sleeps.
			s.dial(room.Socket, fmt.Sprintf(`{"voter": "phone-%d", "vote": {"poll": "q", "choice": %d}}`, n%500, n%2)).await("status")
		},
	}
}

func liveHeap() uint64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return stats.HeapAlloc + stats.StackInuse
}

// TestSoak is make soak: a class of 300 beside every other kind of visitor.
func TestSoak(t *testing.T) {
	length, err := time.ParseDuration(os.Getenv("GILSCOPE_SOAK"))
	if err != nil {
		t.Skip("make soak runs this")
	}
	// A small cache is full within seconds, so that any growth after that is a leak. Searches may reserve half of it.
	const cacheBytes = 256 << 20
	front := serve(t, shared, func(c *Config) { c.Limits.Runs.Bytes, c.Limits.Runs.Run.Bytes = cacheBytes, cacheBytes/8 })
	audience := fillRoom(front, 300)
	audience.presenter.send(`{"poll": {"id": "q", "choices": 2}}`)

	start := time.Now()
	going := func() bool { return time.Since(start) < length && !t.Failed() }
	var count atomic.Int64
	var visitors sync.WaitGroup
	defer visitors.Wait()
	for _, visit := range visits(countdownFile(t), audience.room) {
		visitors.Go(func() {
			for ; going(); time.Sleep(20 * time.Millisecond) {
				own, s := &part{TB: t}, *front
				s.TB = own
				visit(&s, count.Add(1))
				for _, cleanup := range own.cleanups {
					cleanup()
				}
			}
		})
	}

	const parts = 10
	var heaps []uint64
	var goroutines []int
	var delays []time.Duration
	for n := 1; n <= parts; n++ {
		delays = delays[:0]
		for ; time.Since(start) < length*time.Duration(n)/parts && !t.Failed(); time.Sleep(100 * time.Millisecond) {
			delays = append(delays, audience.show(1000)...)
		}
		if t.Failed() {
			return
		}
		heaps, goroutines = append(heaps, liveHeap()), append(goroutines, runtime.NumGoroutine())
		t.Logf("%5v: %d visits, %d MiB live (%d in runs), %d goroutines, scene p99 %.0f ms", time.Since(start).Round(time.Second),
			count.Load(), heaps[n-1]>>20, front.runs.Usage().Bytes>>20, goroutines[n-1], percentile(delays, 0.99))
	}
	// A leak lifts the least of the late samples above the most of the early ones.
	if early, late := slices.Max(heaps[1:4]), slices.Min(heaps[7:]); late > early+early/10 {
		t.Errorf("memory grew from %d to %d MiB", early>>20, late>>20)
	}
	if early, late := slices.Max(goroutines[1:4]), slices.Min(goroutines[7:]); late > early+50 {
		t.Errorf("goroutines grew from %d to %d", early, late)
	}
}

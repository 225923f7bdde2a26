package recorder

import (
	"math/rand/v2"
	"strings"
	"testing"

	"gilscope/trace"
)

// Lost records can leave any sequence at all, and the trace must be valid regardless.
func TestAnyRecordsMakeAValidTrace(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 0))
		var got trace.Trace
		s := newDecoder(&got, trace.Meta{Origin: trace.Measured})
		s.take(&record{kind: loaded}, []byte("2.7.18"))
		var clock int64
		for range 1000 {
			clock += random.Int64N(1 << random.IntN(28))
			r := record{
				kind: kind(random.IntN(int(collected) + 2)), process: random.Int32N(2), thread: random.Int32N(5),
				gil: uint8(random.IntN(7) / 5), core: uint16(random.IntN(3)), at: clock - random.Int64N(1000), value: random.Int64N(3),
			}
			if r.kind < lost && random.IntN(3) > 0 {
				r.kind = lost + kind(random.IntN(int(collected-lost)+1))
			}
			s.take(&r, []byte([]string{"2.7.18", "3.13.0", "3.6.15", "", "f\x00a.py\x001\x00"}[random.IntN(5)]))
			if len(s.live) > 0 && random.IntN(10) == 0 {
				s.onSample(s.live[random.IntN(len(s.live))], s.now, sample{
					gone: random.IntN(9) == 0, runnable: random.IntN(2) == 0, cpu: random.Int64N(clock + 1), coreWait: random.Int64N(clock + 1),
				})
				s.giveUpOnReasons(s.now)
				s.flush(true)
			}
			if random.IntN(20) == 0 {
				s.onStop(s.processes[random.Int32N(2)])
			}
		}
		if err := s.finish(trace.Finished); err != nil {
			t.Fatal(err)
		}
		if err := got.Validate(); err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
	}
}

func TestWhatFollowsAReleaseGivesItsReason(t *testing.T) {
	const us = int64(trace.Microsecond)
	after := func(kind kind, at, value int64) record { return record{kind: kind, at: at * us, value: value * us} }
	for _, c := range []struct {
		name    string
		asked   bool
		records []record
		want    trace.Reason
	}{
		{"a short call", false, []record{after(request, 5, 0)}, trace.ForUnknown},
		{"blocking", false, []record{after(cpuTime, 900, 10)}, trace.ForIO},
		{"computing", false, []record{after(cpuTime, 900, 800)}, trace.ForNative},
		{"blocking after some work", false, []record{after(cpuTime, 9000, 800)}, trace.ForIO},
		{"computing on a busy machine", false, []record{{kind: cpuTime, at: 9000 * us, value: 800*us | 1}}, trace.ForNative},
		{"a lock", false, []record{after(awaitLock, 1, 1), after(cpuTime, 900, 10)}, trace.ForSync},
		{"a sleep", false, []record{after(sleep, 1, 0)}, trace.ForSleep},
		{"the end", false, []record{after(threadEnd, 1, 0)}, trace.ForExit},
		{"a costly forced switch", true, []record{after(cpuTime, 120, 60)}, trace.ForRequest},
		{"a slow forced switch", true, []record{after(cpuTime, 900, 10)}, trace.ForRequest},
		{"a long call that no visit sampled", false, []record{
			{kind: sleep, thread: 1, at: int64(2 * longestHoldBack)}, after(cpuTime, 200_000, 199_000),
		}, trace.ForNative},
		{"a sleep while asked", true, []record{after(sleep, 20, 0)}, trace.ForSleep},
	} {
		var got trace.Trace
		s := newDecoder(&got, trace.Meta{})
		s.take(&record{kind: forked}, []byte("3.13.0"))
		if c.asked {
			s.take(&record{kind: timeout, thread: 1, value: 1}, nil)
		}
		for _, r := range append([]record{{kind: release}}, c.records...) {
			s.take(&r, nil)
			s.flush(true)
		}
		if err := s.finish(trace.Finished); err != nil {
			t.Fatal(err)
		}
		for _, e := range got.Events {
			if e.Kind == trace.Release && trace.Reason(e.Detail) != c.want {
				t.Errorf("%s: got %v, want %v", c.name, trace.Reason(e.Detail), c.want)
			}
		}
	}
}

func TestAThreadThatWaitsForACoreIsNotComputing(t *testing.T) {
	s := newDecoder(&trace.Trace{}, trace.Meta{})
	s.take(&record{kind: forked}, []byte("3.13.0"))
	s.take(&record{kind: release}, nil)
	thread := s.live[0]
	for i, c := range []struct {
		cpu  trace.Time
		want trace.Activity
	}{{20 * trace.Microsecond, trace.IO}, {10 * trace.Millisecond, trace.Native}} {
		now := int64(i+1) * int64(50*trace.Millisecond)
		s.advance(now)
		s.onSample(thread, s.now, sample{runnable: true, cpu: int64(c.cpu), coreWait: now - int64(c.cpu)})
		if thread.activity != c.want {
			t.Errorf("after %d ns of computing: got %v", c.cpu, thread.activity)
		}
	}
}

func TestAGILThatComesBackOnTakesTheThreadsWithIt(t *testing.T) {
	var got trace.Trace
	s := newDecoder(&got, trace.Meta{Origin: trace.Measured})
	s.take(&record{kind: loaded, value: 1}, []byte("3.14.0"))
	s.take(&record{kind: gilMade, value: 1}, nil)
	s.take(&record{kind: threadStart, thread: 1}, []byte("worker"))
	s.take(&record{kind: release, at: 10}, nil)
	if err := s.finish(trace.Finished); err != nil || got.Validate() != nil {
		t.Fatal(err, got.Validate())
	}
	if m := got.Meta; len(m.Threads) != 4 || m.Threads[3].Name != "worker [GIL on]" || m.Interpreters[1].Protocol != trace.TimedGIL ||
		m.Notes[0].Kind != trace.GILOff || m.Notes[1].Kind != trace.GILOn {
		t.Errorf("got %+v", m)
	}
}

func TestAnOldPythonIsRefusedByName(t *testing.T) {
	s := newDecoder(&trace.Trace{}, trace.Meta{})
	s.take(&record{kind: loaded}, []byte("3.6.15"))
	if err := s.finish(trace.Finished); err == nil || !strings.Contains(err.Error(), "Python 3.6.15 cannot be recorded") {
		t.Errorf("got %v", err)
	}
}

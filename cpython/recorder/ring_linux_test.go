package recorder

import (
	"os"
	"os/exec"
	"testing"
	"time"

	"gilscope/trace"
)

func TestARecordThatIsNeverFinishedIsGivenUp(t *testing.T) {
	r, err := newRing(MinBuffer)
	if err != nil {
		t.Fatal(err)
	}
	defer r.free()
	s := newDecoder(&trace.Trace{}, trace.Meta{})
	s.take(&record{kind: loaded, process: 1, thread: 1}, []byte("2.7.18"))
	r.records[2] = record{stamp: 3, kind: check, process: 1, thread: 1}
	r.header.head.Store(3)
	if r.drain(s, false) || r.taken != 0 {
		t.Fatal("it did not wait for the first record")
	}
	r.stuckAt = time.Now().Add(-patience)
	if !r.drain(s, false) || r.taken != 1 || s.lost != 1 {
		t.Errorf("%d records taken and %d lost", r.taken, s.lost)
	}
	if head := r.header.head.Load(); head != 1<<epochShift || r.stamped(head+2) {
		t.Errorf("the empty ring restarted at %x", head)
	}
}

func TestOnlyALiveWriterIsWaitedFor(t *testing.T) {
	ended := exec.CommandContext(t.Context(), "true")
	if err := ended.Run(); err != nil {
		t.Fatal(err)
	}
	dead, alive := int32(ended.Process.Pid), int32(os.Getpid())
	for _, c := range []struct {
		name      string
		claimants []int32
		passed    bool
	}{{"dead", []int32{dead}, true}, {"alive", []int32{alive}, false}, {"either", []int32{dead, alive}, false}} {
		r, err := newRing(MinBuffer)
		if err != nil {
			t.Fatal(err)
		}
		s := newDecoder(&trace.Trace{}, trace.Meta{})
		s.take(&record{kind: loaded, process: 1, thread: 1}, []byte("2.7.18"))
		for i, id := range c.claimants {
			claim := &r.header.claims[i]
			claim.end.Store(2)
			claim.process.Store(id)
			claim.thread.Store(id)
		}
		r.records[2] = record{stamp: 3, kind: check, process: 1, thread: 1}
		r.header.head.Store(3)
		if passed := r.drain(s, false); passed != c.passed || passed != (r.taken == 1) || s.lost != 0 {
			t.Errorf("%s: passed is %v, with %d records taken and %d lost", c.name, passed, r.taken, s.lost)
		}
		r.free()
	}
}

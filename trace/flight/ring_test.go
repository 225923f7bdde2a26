package flight

import (
	"compress/gzip"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func statusAtEnd(run *trace.Trace) []trace.Status {
	threads := make([]trace.Status, len(run.Meta.Threads))
	for _, e := range run.Events {
		if e.Thread != trace.NoThread {
			threads[e.Thread].Apply(&e)
		}
	}
	return threads
}

func TestASnapshotIsAValidTraceOfTheLastPart(t *testing.T) {
	paths, _ := filepath.Glob("../diagnosis/testdata/recordings/*.gil.gz")
	random, shortened := rand.New(rand.NewPCG(3, 4)), 0
	for _, path := range paths {
		file, _ := os.Open(path)
		unzipped, err := gzip.NewReader(file)
		var whole trace.Trace
		if err != nil || trace.Read(unzipped, &whole) != nil || file.Close() != nil {
			t.Fatal(path, err)
		}
		keep, maxBytes := trace.Time(random.Int64N(int64(300*trace.Millisecond))), 1000+random.IntN(20_000)
		ring := NewRing(keep, maxBytes)
		ring.Describe(whole.Meta)
		for done := 0; done < len(whole.Events); {
			next := min(done+1+random.IntN(len(whole.Events)/10), len(whole.Events))
			if err := ring.Write(whole.Events[done:next]); err != nil || ring.bytes > maxBytes {
				t.Fatalf("%s: %d bytes, %v", path, ring.bytes, err)
			}
			done = next
			var part trace.Trace
			snapshot := ring.Snapshot()
			if err := snapshot.Replay(&part); err != nil {
				t.Fatal(err)
			}
			tracetest.Valid(t, &part)
			now := whole.Events[done-1].At
			if part.Meta.Offset+snapshot.Length() != now || snapshot.Length() < min(keep, now) && !tracetest.HasNote(part.Meta, "memory") {
				t.Fatalf("%s: at %d it has %d from %d, to keep %d", path, now, snapshot.Length(), part.Meta.Offset, keep)
			}
			got := statusAtEnd(&part)
			for id, want := range statusAtEnd(&trace.Trace{Meta: whole.Meta, Events: whole.Events[:done]}) {
				if want.State(true, false) != got[id].State(true, false) {
					t.Fatalf("%s: thread %d is %+v, want %+v", path, id, got[id], want)
				}
			}
			shortened += min(int(part.Meta.Offset), 1)
		}
	}
	if shortened < 100 {
		t.Errorf("only %d snapshots had lost their start", shortened)
	}
}

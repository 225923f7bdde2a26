package trace_test

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gilscope/trace"
)

// handOffs is two threads that pass the GIL back and forth.
func handOffs(turns int) []trace.Event {
	random := rand.New(rand.NewPCG(1, 2))
	events := []trace.Event{{Kind: trace.Start}, {Kind: trace.Start, Thread: 1}}
	var now trace.Time
	for turn := range turns {
		for _, kind := range []trace.Kind{trace.Request, trace.Acquire, trace.Release} {
			now += trace.Time(random.IntN(5000))
			events = append(events, trace.Event{At: now, Value: 100, Thread: trace.ThreadID(turn % 2), Kind: kind})
		}
	}
	return append(events, trace.Event{At: now, Thread: trace.NoThread, Kind: trace.End})
}

// growingFile writes a trace whose Meta grows and is corrected on the way.
func growingFile(t testing.TB) ([]byte, trace.Trace) {
	first := trace.Meta{
		Origin: trace.Measured, Engine: "cpython", Python: "2.7.18", Cores: 2,
		Interpreters: []trace.Interpreter{{Name: "main", Protocol: trace.TickGIL, CheckInterval: 100}},
		Threads:      []trace.Thread{{Name: "main"}, {Name: "unnamed"}},
	}
	second := first
	second.Threads = []trace.Thread{{Name: "main"}, {Name: "工人"}, {Name: "late"}}
	second.Functions = []trace.FunctionInfo{{Name: "work", File: "app.py"}}
	second.Stacks = []trace.Stack{{Caller: trace.NoStack, Line: 3}}
	events := handOffs(20)
	var file bytes.Buffer
	w := trace.NewWriter(&file)
	w.Describe(&first)
	err := w.Write(events[:20])
	w.Describe(&second)
	if err := errors.Join(err, w.Write(events[20:40]), w.Write(events[40:])); err != nil {
		t.Fatal(err)
	}
	return file.Bytes(), trace.Trace{Meta: &second, Events: events}
}

func TestBlocksKeepAnyEvents(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 0))
		anySize := func() int64 { return int64(random.Uint64()) >> random.IntN(64) }
		events := make([]trace.Event, random.IntN(300))
		for i := range events {
			events[i] = trace.Event{
				Object: int32(anySize()), Thread: trace.ThreadID(anySize()), Kind: trace.Kind(anySize()), Detail: uint8(anySize()),
			}
			if random.IntN(2) == 0 {
				events[i] = events[random.IntN(i+1)]
			}
			events[i].At, events[i].Value = trace.Time(anySize()), anySize()
		}
		got, err := trace.DecodeBlock(nil, trace.AppendBlock([]byte("x"), events)[1:])
		if err != nil || !slices.Equal(got, events) {
			t.Fatalf("seed %d: the events changed (%v)", seed, err)
		}
	}
}

func TestBlocksAreCompact(t *testing.T) {
	events := handOffs(2000)
	if size := len(trace.AppendBlock(nil, events)); size > 4*len(events)+100 {
		t.Errorf("%d events took %d bytes", len(events), size)
	}
}

func TestFilesOfFormat1Open(t *testing.T) {
	fresh, want := growingFile(t)
	kept, err := os.ReadFile("testdata/format1.gil")
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range map[string][]byte{"fresh": fresh, "kept": kept} {
		var got trace.Trace
		if err := trace.Read(bytes.NewReader(file), &got); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v, %v", name, got.Meta, err)
		}
	}
}

func TestBrokenFilesShowTheirIntactPart(t *testing.T) {
	file, whole := growingFile(t)
	shown := map[int]bool{}
	for at := range file {
		flipped := bytes.Clone(file)
		flipped[at] ^= 0x10
		for _, broken := range [][]byte{file[:at], flipped} {
			var got trace.Trace
			if err := trace.Read(bytes.NewReader(broken), &got); err != nil {
				if got.Meta != nil {
					t.Fatalf("byte %d: refused after some events: %v", at, err)
				}
				continue
			}
			n := len(got.Events) - 1
			shown[n] = true
			if !slices.Equal(got.Events[:n], whole.Events[:n]) || trace.Ending(got.Events[n].Detail) != trace.CutOff ||
				len(got.Meta.Notes) != 1 || !strings.Contains(got.Meta.Notes[0].Text, "after byte") {
				t.Fatalf("byte %d: got %+v", at, got)
			}
		}
	}
	if !reflect.DeepEqual(shown, map[int]bool{20: true, 40: true}) {
		t.Errorf("intact parts had these lengths: %v", shown)
	}
}

func TestReadNamesWhatItCannotOpen(t *testing.T) {
	for file, want := range map[string]string{
		"":                        "not a gilscope trace",
		"threads: [{name: spin}]": "not a gilscope trace",
		trace.Magic + "\x03":      "newer gilscope",
		trace.Magic + "\x01":      "before its first event",
		trace.Magic + "\x01M\xff\xff\xff\xff\x00\x00\x00\x00": "limit of 32 MiB",
	} {
		if err := trace.Read(strings.NewReader(file), &trace.Trace{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", file, err, want)
		}
	}
}

func TestWriterReportsAFailedWrite(t *testing.T) {
	_, out := io.Pipe()
	_ = out.Close()
	w := trace.NewWriter(out)
	w.Describe(&trace.Meta{})
	if err := w.Write(handOffs(1)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	file, _ := growingFile(f)
	f.Add(file)
	f.Fuzz(func(t *testing.T, file []byte) {
		var got trace.Trace
		if trace.Read(bytes.NewReader(file), &got) == nil && (got.Meta == nil || got.Events[len(got.Events)-1].Kind != trace.End) {
			t.Error("a trace opened without a Meta or an End")
		}
	})
}

// FuzzDecodeBlock reaches past the checksums that stop most of FuzzRead's inputs.
func FuzzDecodeBlock(f *testing.F) {
	f.Add(trace.AppendBlock(nil, handOffs(3)))
	f.Fuzz(func(t *testing.T, block []byte) {
		events, err := trace.DecodeBlock(nil, block)
		if err != nil {
			return
		}
		if again, err := trace.DecodeBlock(nil, trace.AppendBlock(nil, events)); err != nil || !slices.Equal(again, events) {
			t.Errorf("the events changed (%v)", err)
		}
	})
}

type nowhere struct{}

func (nowhere) Describe(*trace.Meta)      {}
func (nowhere) Write([]trace.Event) error { return nil }

func BenchmarkFile(b *testing.B) {
	events := handOffs(1_000_000 / 3)
	var file bytes.Buffer
	write := func() error {
		file.Reset()
		w := trace.NewWriter(&file)
		w.Describe(&trace.Meta{})
		return w.Write(events)
	}
	read := func() error { return trace.Read(bytes.NewReader(file.Bytes()), nowhere{}) }
	timed := func(work func() error) func(*testing.B) {
		return func(b *testing.B) {
			for b.Loop() {
				if err := work(); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(events)), "ns/event")
		}
	}
	if err := write(); err != nil {
		b.Fatal(err)
	}
	b.Run("write", timed(write))
	b.Run("read", timed(read))
}

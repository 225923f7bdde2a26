package replay_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/program"
	"gilscope/sim/replay"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/trace"
)

var everywhere = replay.Filter{Thread: trace.NoThread}

func run(t testing.TB, python, text string) (*replay.Run, *trace.Trace) {
	t.Helper()
	quoted, _ := json.Marshal(text)
	e := spectest.Parse(t, fmt.Sprintf(`{"python": %q, "program": %s}`, python, quoted))
	whole := spectest.Simulate(t, e, model.Options{})
	return &replay.Run{Experiment: e, End: whole.Events[len(whole.Events)-1].At, Simulate: model.Run}, whole
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestReplaysAgreeWithTheTrace(t *testing.T) {
	files := must(filepath.Glob("../../python/testdata/threads/[a-q]*.py"))
	if len(files) < 20 {
		t.Fatalf("there are only %d programs", len(files))
	}
	for i, file := range files {
		python := []string{"3.13", "2.7", "3.9", "3.14t"}[i%4]
		t.Run(filepath.Base(file)+"/"+python, func(t *testing.T) {
			r, whole := run(t, python, string(must(os.ReadFile(file))))
			random := rand.New(rand.NewPCG(uint64(i), 0))
			checkEvents(t, r, whole, trace.Time(random.Int64N(int64(r.End))))
			checkOutput(t, r, whole, random)
			checkSteps(t, r, random)
		})
	}
}

// checkEvents sees that to start watching at any time changes no event.
func checkEvents(t *testing.T, r *replay.Run, whole *trace.Trace, from trace.Time) {
	t.Helper()
	var again trace.Trace
	recorded := *r
	recorded.Simulate = func(ctx context.Context, e *spec.Experiment, options model.Options, _ trace.Sink) error {
		return model.Run(ctx, e, options, &again)
	}
	must(recorded.Visits(t.Context(), 1, from, r.End, 10))
	if !slices.Equal(again.Events, whole.Events) {
		t.Errorf("watched from %v, the run has other events: %d, not %d", from, len(again.Events), len(whole.Events))
	}
}

// checkOutput sees that a thread is on the line that printed, when it printed.
func checkOutput(t *testing.T, r *replay.Run, whole *trace.Trace, random *rand.Rand) {
	t.Helper()
	output := whole.Meta.Output()
	for _, i := range random.Perm(len(output))[:min(len(output), 3)] {
		piece := output[i]
		if piece.Traceback || piece.Line == 0 {
			continue
		}
		stacks := must(r.Variables(t.Context(), piece.At, []trace.ThreadID{piece.Thread})).Threads
		if len(stacks) != 1 || len(stacks[0].Frames) == 0 || stacks[0].Frames[0].Line != piece.Line {
			t.Errorf("%+v was written at %+v", piece, stacks)
		}
	}
}

// checkSteps sees that a step with nothing kept, and the frames at its stop, agree with the list from the start.
func checkSteps(t *testing.T, r *replay.Run, random *rand.Rand) {
	t.Helper()
	starts := slices.CompactFunc(must(r.Window(t.Context(), 0)).Starts, func(a, b replay.Start) bool { return a.At == b.At })
	i := 1 + random.IntN(len(starts)-2)
	for way, forward := range map[int]bool{-1: false, 1: true} {
		got, _, err := r.Step(t.Context(), nil, starts[i].At, forward, everywhere)
		if err != nil || got == nil || got.At != starts[i+way].At {
			t.Errorf("a step of %d from %+v gives %+v, %v, not %+v", way, starts[i], got, err, starts[i+way])
		}
	}
	stacks := must(r.Variables(t.Context(), starts[i].At, []trace.ThreadID{starts[i].Thread})).Threads
	if len(stacks) != 1 || stacks[0].Frames[0].Line != int(starts[i].Line) {
		t.Errorf("at %+v the frames are %+v", starts[i], stacks)
	}
}

func flatten(variables []replay.Variable) (lines []string) {
	for _, v := range variables {
		lines = append(lines, strings.TrimSpace(v.Name+" = "+v.Value+" "+v.Path))
		lines = append(lines, flatten(v.Children)...)
	}
	return lines
}

func TestFarIntoALoopEachStepChangesItsVariable(t *testing.T) {
	r, _ := run(t, "3.13", "def count(n):\n    while n > 0:\n        n -= 1\ncount(400_000)\nprint()\n")
	var values []int
	at := r.End / 2
	for range 3 {
		start, _, _ := r.Step(t.Context(), nil, at, true, replay.Filter{Thread: 0, Line: 3})
		at = start.At
		var n int
		must(fmt.Sscan(must(r.Variables(t.Context(), at, []trace.ThreadID{0})).Threads[0].Frames[0].Variables[0].Value, &n))
		values = append(values, n)
	}
	if values[0] < 150_000 || values[0] > 250_000 || values[1] != values[0]-1 || values[2] != values[0]-2 {
		t.Errorf("n is %v", values)
	}
	for line, forward := range map[int]bool{4: false, 5: true} {
		start, _, err := r.Step(t.Context(), nil, at, forward, replay.Filter{Thread: trace.NoThread, Line: line})
		if err != nil || start == nil || int(start.Line) != line {
			t.Errorf("a step to line %d gives %+v, %v", line, start, err)
		}
	}
	visits := must(r.Visits(t.Context(), 3, 0, r.End, 100))
	if visits.Count != 400_000 || len(visits.Threads[0].Start) > 100 {
		t.Errorf("line 3 ran %d times, in %d stretches", visits.Count, len(visits.Threads[0].Start))
	}
}

func TestValuesAreShownWithinBoundsAndWithoutRunningPython(t *testing.T) {
	r, _ := run(t, "3.13", `import threading
lock = threading.Lock()
class Account:
    def __repr__(self): raise SystemExit
account = Account()
account.balance = 1.5
counts = {"a": 1, (1,): None}
ring = []
ring.append(ring)
text, big, on = "é" * 100, 7 ** 500, True
many = list(range(1000))
`)
	shared := must(r.Variables(t.Context(), r.End, nil)).Shared[0].Variables
	got := flatten(shared)
	for _, want := range []string{
		"account = <Account>", ".balance = 1.5 account.balance", "counts = {'a': 1, (1,): None} counts", "['a'] = 1 counts['a']",
		"ring = [[[…]]] ring", "text = '" + strings.Repeat("é", 79) + "…", "big = <int of 1404 bits>", "on = True on",
		"many = [0, 1, 2, 3, 4, 5, …] many", "[11] = 11 many[11]",
	} {
		if !slices.Contains(got, want) {
			t.Errorf("%q is not among %q", want, got)
		}
	}
	if last := shared[len(shared)-1]; last.Name != "lock" || shared[len(shared)-2].More != 988 {
		t.Errorf("the last are %+v", shared[len(shared)-2:])
	}
}

func TestTheLibrarysObjectsShowTheirState(t *testing.T) {
	r, _ := run(t, "3.13", `import queue, threading
free, held, go, slots, jobs = threading.Lock(), threading.RLock(), threading.Event(), threading.Semaphore(3), queue.Queue()
held.acquire(); go.set(); slots.acquire(); jobs.put(1)
`)
	got := flatten(must(r.Variables(t.Context(), r.End, nil)).Shared[0].Variables)
	want := []string{
		"free = <lock free>", "held = <RLock held>", "go = <Event set>", "slots = <Semaphore with 2 left>", "jobs = <Queue of 1>",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

const race = `import threading, time
class Bank: pass
bank, done = Bank(), []
bank.cash = {"a": 100}
def take(amount):
    seen = bank.cash["a"]
    time.sleep(0.1)
    bank.cash["a"] = seen - amount
    done.append(amount)
for amount in (1, 2):
    threading.Thread(target=take, args=(amount,)).start()
    time.sleep(0.05)
`

func TestASeriesHasEachWrite(t *testing.T) {
	r, _ := run(t, "3.13", race)
	for _, c := range []struct {
		path string
		from trace.Time
		want string
	}{
		{"bank.cash['a']", 0, "[100 99 98] [0 1 2] [4 8 8] [false false true] false"},
		{"bank.cash['a']", 120 * trace.Millisecond, "[99 98] [-1 2] [0 8] [false true] false"},
		{"done", 0, "[0 1 2] [0 1 2] [3 9 9] [false false false] true"},
		{"bank.nothing[3]", 0, "[] [] [] [] false"},
		{"[", 0, "[] [] [] [] false"},
	} {
		s := must(r.Series(t.Context(), c.path, c.from, r.End, 100))
		if got := fmt.Sprint(s.Value, s.Thread, s.Line, s.Lost, s.Length); got != c.want {
			t.Errorf("%s from %v is %s, want %s", c.path, c.from, got, c.want)
		}
	}
}

func TestADenseSeriesKeepsItsExtremes(t *testing.T) {
	r, _ := run(t, "3.13", "for i in range(5000):\n    n = 999 if i == 1234 else i % 7\n")
	s := must(r.Series(t.Context(), "n", 0, r.End, 20))
	if len(s.At) > 21 || slices.Max(s.High) != 999 || slices.Min(s.Low) != 0 || s.Value[len(s.Value)-1] != 4999%7 {
		t.Errorf("got %+v", s)
	}
}

func TestTimeInALibraryIsItsLines(t *testing.T) {
	r, _ := run(t, "3.13", race)
	visits := must(r.Visits(t.Context(), 7, 0, r.End, 100))
	if visits.Count != 2 || len(visits.Threads) != 2 || visits.Total/trace.Millisecond != 200 {
		t.Errorf("got %+v", visits)
	}
	part := must(r.Visits(t.Context(), 7, 60*trace.Millisecond, 70*trace.Millisecond, 100))
	if part.Count != 0 || part.Total != 20*trace.Millisecond {
		t.Errorf("within the sleeps: %+v", part)
	}
}

func TestADeadlockedThreadKeepsItsVariables(t *testing.T) {
	r, _ := run(t, "3.13", "import threading\ndef stuck(x):\n    threading.Event().wait()\nstuck(7)\n")
	frames := must(r.Variables(t.Context(), r.End+1, []trace.ThreadID{0})).Threads[0].Frames
	listing := replay.List(must(program.Compile(r.Experiment)), 3, true)
	if len(frames) != 2 || flatten(frames[0].Variables)[0] != "x = 7" || listing.Instructions[*frames[0].Instruction].Op != "CALL" {
		t.Errorf("got %+v", frames)
	}
}

func TestTheOpeningEndsAtALongCall(t *testing.T) {
	r, _ := run(t, "3.13", "x = 1\nsum(range(30_000_000))\ny = 2\n")
	opening := must(r.Opening(t.Context()))
	if opening.Covers(r.End) || len(opening.Starts) > 2 {
		t.Errorf("got %+v", opening)
	}
}

func TestAReplayEndsWithItsContext(t *testing.T) {
	r, _ := run(t, "3.13", "for i in range(500_000): pass")
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Visits(ctx, 1, 0, r.End, 1); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

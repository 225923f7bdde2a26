package oracle

import (
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A showing is the run of one of the page's examples.
type showing struct {
	*analysis.Summary
	t              *testing.T
	stdout, stderr string
}

// show runs an example, after replacing each of some texts by the next, as its comments invite.
func show(t *testing.T, name string, changes []string, edits ...string) showing {
	t.Helper()
	data, err := os.ReadFile("../../web/src/program/examples/" + name + ".py")
	if err != nil {
		t.Fatal(err)
	}
	text := strings.NewReplacer(changes...).Replace(string(data))
	if changes != nil && text == string(data) {
		t.Fatalf("%s has no %q", name, changes[0])
	}
	run := simulate(t, []byte(text), edits...)
	return showing{analysis.Summarize(run), t, printed(run, trace.Stdout), printed(run, trace.Stderr)}
}

func (s showing) want(holds bool, claim string) {
	s.t.Helper()
	if !holds {
		s.t.Errorf("on %s it is not true that %s; the run is %s, with:\n%s%s", s.Python, claim, s.Ending, s.stdout, s.stderr)
	}
}

func (s showing) finds(kind analysis.FindingKind) bool {
	return slices.ContainsFunc(s.Findings, func(f analysis.Finding) bool { return f.Kind == kind })
}

// times returns the decimal numbers that the program printed, of which there must be count.
func (s showing) times(count int) (seconds []float64) {
	s.t.Helper()
	for _, text := range regexp.MustCompile(`\d+\.\d+`).FindAllString(s.stdout, -1) {
		number, _ := strconv.ParseFloat(text, 64)
		seconds = append(seconds, number)
	}
	if len(seconds) != count {
		s.t.Fatalf("want %d times in:\n%s%s", count, s.stdout, s.stderr)
	}
	return seconds
}

// ratio is the second time that the program printed, over the first.
func (s showing) ratio() float64 {
	s.t.Helper()
	seconds := s.times(2)
	return seconds[1] / seconds[0]
}

func TestTheCountdownsGainOnlyWithoutAGIL(t *testing.T) {
	// A hundredth of the long one shows the same, with a hundredth of the events.
	for name, changes := range map[string][]string{"countdown": nil, "python2": {"100000000", "1000000"}} {
		s := show(t, name, changes, "python=2.7")
		s.want(s.ratio() > 1.5 && s.finds(analysis.Thrashing), "two threads thrash")
		s = show(t, name, changes, "python=3.13")
		s.want(s.ratio() >= 1 && s.ratio() < 1.1, "two threads take as long as one")
		s = show(t, name, changes, "python=3.14t")
		s.want(s.ratio() < 0.65, "two threads take about half as long")
	}
}

func TestEndlessLoopsShareOneCore(t *testing.T) {
	s := show(t, "spin", nil)
	s.want(s.Partial && s.ExitCode == nil && s.Handoffs > 100, "the threads take turns until the run is cut short")
	s.want(*s.CoresBusy > 0.95 && *s.CoresBusy < 1.05, "one core is busy")
}

func TestTheRacesGoWrongOnEveryVersion(t *testing.T) {
	for _, edits := range settings {
		s := show(t, "sleepy", nil, edits...)
		s.want(s.stdout == "careful 97\ncareless 99\n", "only the lock keeps all three updates")
		s = show(t, "overdraft", nil, edits...)
		s.want(strings.HasSuffix(s.stdout, "balance: -50\n"), "the account is overdrawn")
		s = show(t, "race", nil, edits...)
		s.want(strings.HasSuffix(s.stdout, "balance: 50\n"), "the first withdrawal is lost")
		s = show(t, "philosophers", nil, edits...)
		s.want(s.finds(analysis.Deadlock) && !strings.Contains(s.stdout, "eats"), "nobody eats")
	}
}

func TestAConsumerNeedsWhile(t *testing.T) {
	s := show(t, "consumers", nil)
	s.want(strings.HasSuffix(s.stderr, "IndexError: pop from empty list\n"), "one consumer finds nothing")
	s = show(t, "consumers", []string{"if not items", "while not items"})
	s.want(s.stdout == "got tea\ngot cake\n" && s.stderr == "", "each gets an item")
}

func TestABlockingCallStopsEveryTask(t *testing.T) {
	s := show(t, "tasks", nil)
	ticks := s.times(6)
	s.want(ticks[2]-ticks[1] > 0.05, "the third tick is late")
	s = show(t, "tasks", []string{"time.sleep(", "await asyncio.sleep("})
	s.want(s.times(6)[5] < 0.08, "no tick is late")
}

func TestRequestsWaitInParallel(t *testing.T) {
	three, one := show(t, "downloads", nil), show(t, "downloads", []string{"max_workers=3", "max_workers=1"})
	three.want(strings.Count(three.stdout, "200\n") == 6 && one.Wall/three.Wall > 2.5, "three workers take a third of the time")
}

func TestCRunsWithoutTheGIL(t *testing.T) {
	s := show(t, "native", nil)
	s.want(*s.CoresBusy > 1.9, "two cores are busy")
	s = show(t, "native", []string{"cdll", "pydll"})
	s.want(*s.CoresBusy < 1.1, "a PyDLL keeps the GIL")
	s = show(t, "callback", nil)
	s.want(s.stdout == "done\n" && s.Acquires > 2000, "each callback takes the GIL")
}

func TestProcessesComputeInParallel(t *testing.T) {
	s := show(t, "multiply", []string{"100000000", "2000000"}, "cores=4")
	s.want(s.ratio() < 0.4, "four processes are nearly four times as fast")
	s = show(t, "pools", nil)
	s.want(s.ratio() < 0.7, "the pool of processes is faster")
}

func TestThreadsWaitAsWellAsProcesses(t *testing.T) {
	s := show(t, "sleepers", nil)
	s.want(s.times(2)[0] < 2.1 && s.ratio() > 1.05, "400 threads take 2 s, and processes longer")
}

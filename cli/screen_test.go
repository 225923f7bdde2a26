package cli

import (
	"fmt"
	"math"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
	"github.com/mattn/go-runewidth"

	"gilscope/trace/diagnosis"
	"gilscope/trace/tracetest"
)

const (
	busyService    = "../trace/diagnosis/testdata/recordings/gunicorn_threads-50-3.gil.gz"
	healthyService = "../trace/diagnosis/testdata/recordings/gunicorn_threads-200-0.gil.gz"
)

func TestAReportOpensWithOneScreen(t *testing.T) {
	t.Parallel()
	got := gilscope(t, "report", busyService).stdout
	want := regexp.MustCompile(
		`(?s)^It is the GIL.*\nThe line: aggregate \(.*\nSlowest jobs.*\nitem \(.*% GIL wait.*\nNot checked:.*\n1\. `)
	if !want.MatchString(got) || strings.Count(got, "\n") > 40 || strings.Contains(got, "hand-offs") {
		t.Error(got)
	}
}

func TestParagraphsFitInEitherLanguage(t *testing.T) {
	for _, text := range []string{strings.Repeat("线程（等待）了 5 ms，", 30), strings.Repeat("it waited 231 ms, (once). ", 30)} {
		got := paragraph("  - ", text)
		for line := range strings.Lines(got) {
			if runewidth.StringWidth(line) > proseWidth || regexp.MustCompile(`^ *(，|）|ms)|（\n`).MatchString(line) {
				t.Errorf("the line %q", line)
			}
		}
		if strings.Join(strings.Fields(got), "") != "-"+strings.Join(strings.Fields(text), "") {
			t.Errorf("text was lost: %s", got)
		}
	}
}

func TestOnlyAReportOfANamedFileQuotesItsSource(t *testing.T) {
	t.Parallel()
	dir := filepath.Dir(fileWith(t, "app.py", "def fib():\n    private_words()\n")) + "/"
	run := tracetest.Written(t, fmt.Sprintf(
		`{"origin": "measured", "cores": 1, "interpreters": [{"protocol": "timed"}], "threads": [{"name": "a"}, {"name": "b"}],
		"functions": [{"name": "fib", "file": "app.py", "dir": %q}], "stacks": [{"caller": -1, "line": 2}]}
		0s b start
		0s a start
		0s a request
		0s a acquire
		1ms b request
		300ms a at-site
		300ms a release drop-request
		300ms b acquire
		300ms - end finished`, dir))
	file := tracetest.File(t, run, len(run.Events))
	path := fileWith(t, "app.gil", file)
	if got := gilscope(t, "report", path).stdout; !strings.Contains(got, ">    2      private_words()") {
		t.Error(got)
	}
	var piped strings.Builder
	Main(t.Context(), []string{"report", "-"}, strings.NewReader(file), &piped, &piped)
	for _, got := range []string{
		piped.String(), gilscope(t, "report", "--json", "--dirs", path).stdout,
		unpacked(t, gilscope(t, "export", "--dirs", "--format", "html", "-o", "-", path).stdout),
	} {
		if !strings.Contains(got, "fib") || strings.Contains(got, "private_words") {
			t.Errorf("%.2000s", got)
		}
	}
}

func TestStacksExportWithTheWaitingThatTheyCaused(t *testing.T) {
	t.Parallel()
	want := printed[struct{ Diagnosis diagnosis.Diagnosis }](t, "report", "--json", busyService).Diagnosis.Caused
	p, err := profile.ParseData([]byte(gilscope(t, "export", "--format", "pprof", "-o", "-", busyService).stdout))
	if err != nil {
		t.Fatal(err)
	}
	var inPprof, inAggregate, inCollapsed float64
	for _, sample := range p.Sample {
		inPprof += float64(sample.Value[0]) / 1e9
		if sample.Location[0].Line[0].Function.Name == "aggregate" {
			inAggregate += float64(sample.Value[0]) / 1e9
		}
	}
	for _, function := range p.Function {
		if strings.Contains(function.Filename, "/") {
			t.Errorf("a directory is in %+v", function)
		}
	}
	for line := range strings.Lines(gilscope(t, "export", "--format", "collapsed", "-o", "-", busyService).stdout) {
		micros, _ := strconv.Atoi(strings.TrimSpace(line[strings.LastIndex(line, " "):]))
		inCollapsed += float64(micros) / 1e6
	}
	if p.DefaultSampleType != "caused" || math.Abs(inPprof/want-1) > 0.01 || math.Abs(inCollapsed/want-1) > 0.01 || inAggregate < want/2 {
		t.Errorf("of %g s, pprof has %g with %g in aggregate, and collapsed stacks have %g", want, inPprof, inAggregate, inCollapsed)
	}
	got := gilscope(t, "export", "--format", "collapsed", "--weight", "Waited", "-o", "-", busyService).stdout
	if !strings.HasPrefix(got, "waited (measured);") {
		t.Error(got)
	}
}

func TestDiffMatchesTwoRunsOfAService(t *testing.T) {
	t.Parallel()
	diff := printed[diagnosis.Diff](t, "diff", "--json", busyService, healthyService)
	first := diff.Functions[0]
	if diff.Before.Cause != diagnosis.Contention || diff.After.Cause != diagnosis.Nothing ||
		first.Function != "aggregate" || first.After != nil {
		t.Errorf("%+v", diff)
	}
	for _, group := range diff.Groups {
		if group.Before == nil || group.After == nil {
			t.Errorf("%s is on one side only", group.Name)
		}
	}
	got := gilscope(t, "diff", busyService, healthyService).stdout
	if strings.Contains(got, "pid") || !strings.Contains(got, "\nThreadPoolExecutor-0 ") || !strings.Contains(got, "\nitem (") {
		t.Error(got)
	}
	for want, args := range map[string][]string{"standard input": {"-", "-"}, "gone.gil": {busyService, "gone.gil"}, "2 arg": {busyService}} {
		if got := gilscope(t, append([]string{"diff"}, args...)...); got.code != exitBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestASlideTellsTheThreadsOfAWorkerApart(t *testing.T) {
	t.Parallel()
	got := gilscope(t, "export", "--format", "svg", "-o", "-", busyService).stdout
	if !strings.Contains(got, "0_1<") || !strings.Contains(got, "0_2<") || regexp.MustCompile(`…\d+\]<`).MatchString(got) {
		t.Error(regexp.MustCompile(`>[^<]*…[^<]*<`).FindAllString(got, -1))
	}
}

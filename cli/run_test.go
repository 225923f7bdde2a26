package cli

import (
	"encoding/csv"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mattn/go-runewidth"

	"gilscope/internal/polltest"
	"gilscope/sim/lesson"
	"gilscope/sim/sweep"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

const (
	twoCountdowns = "python: '2.7'\nthreads: [{name: 工人, count: 2, steps: [{countdown: 100000}]}]\n"
	twoEndless    = "python: '2.7'\nduration: 24h\nthreads: [{count: 2, steps: [{python: forever}]}]\n"
)

func TestEveryFormOfAnExperimentRunsTheSame(t *testing.T) {
	l, _ := lesson.Find("thrashing")
	text, want := string(l.Experiment().YAML()), summaryOf(t, "thrashing").Checksum
	link := gilscope(t, "link", "thrashing").stdout
	if !strings.HasPrefix(link, "http://localhost:8080/#f=1&") {
		t.Errorf("the link is %s", link)
	}
	for _, name := range []string{
		"Thrashing/" + l.Variants[0].ID, link, fileWith(t, "saved.txt", "\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")),
	} {
		if got := summaryOf(t, name).Checksum; got != want {
			t.Errorf("%s: checksum %s, want %s", name, got, want)
		}
	}
	if got := gilscopeReading(t, text, "run", "-"); !strings.Contains(got.stdout, want) {
		t.Errorf("from standard input: %+v", got)
	}
	one := summaryOf(t, "thrashing", "--set", "cores=1")
	if len(one.Cores) != 1 || one.Checksum != summaryOf(t, "thrashing/one-core").Checksum {
		t.Errorf("--set cores=1 gives %+v", one)
	}
	if got := gilscope(t, "run", strings.Replace(link, "&m=", "&m=99", 1)); !strings.Contains(got.stderr, "may differ") {
		t.Errorf("a link of another model says %q", got.stderr)
	}
}

func TestLinkThatOnlyNamesALessonRunsIt(t *testing.T) {
	for fragment, name := range map[string]string{
		"lesson=thrashing":                  "thrashing",
		"lesson=thrashing&variant=one-core": "thrashing/one-core",
		"lesson=thrashing&beat=1":           "thrashing/one-core",
	} {
		if got, want := summaryOf(t, "http://localhost:8080/#"+fragment).Checksum, summaryOf(t, name).Checksum; got != want {
			t.Errorf("%s: checksum %s, want %s", fragment, got, want)
		}
	}
}

func TestLoopsAreShownOnlyWhereSomeWereCounted(t *testing.T) {
	for name, want := range map[string]bool{"convoy": true, "thrashing": false} {
		if got := gilscope(t, "run", name).stdout; strings.Contains(got, " loops ") != want {
			t.Errorf("%s prints %s", name, got)
		}
	}
}

func TestRunPrintsAlignedTableAndFindings(t *testing.T) {
	got := gilscope(t, "run", fileWith(t, "e.yaml", twoCountdowns))
	lines := strings.Split(got.stdout, "\n")
	header := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "thread ") })
	if got.stderr != "" || !strings.HasPrefix(got.stdout, "SIMULATED") || !strings.Contains(got.stdout, "\nthrashing, from") ||
		!strings.HasPrefix(lines[header+2], "工人-2") || runewidth.StringWidth(lines[header+2]) != len(lines[header]) {
		t.Errorf("got %s%s", got.stdout, got.stderr)
	}
}

func TestLessonsAreListed(t *testing.T) {
	entries := printed[[]map[string]any](t, "lessons", "--json")
	first := lesson.All()[0]
	if len(entries) != len(lesson.All()) || entries[0]["id"] != first.ID || entries[0]["title"] != first.Title.String() {
		t.Errorf("got %v", entries)
	}
	if got := gilscope(t, "__complete", "run", "thr"); !strings.HasPrefix(got.stdout, "thrashing\t") {
		t.Errorf("completion offers %q", got.stdout)
	}
}

func TestHelpVersionAndCompletion(t *testing.T) {
	for want, args := range map[string][]string{
		"Examples:": {"--help"}, "gilscope " + version(): {"--version"}, "compdef": {"completion", "zsh"},
	} {
		if got := gilscope(t, args...); got.code != exitDone || !strings.Contains(got.stdout, want) {
			t.Errorf("%v: %+v", args, got)
		}
	}
}

func TestBadInputExitsWithTwo(t *testing.T) {
	good := fileWith(t, "good.yaml", twoCountdowns)
	for want, args := range map[string][]string{
		"Did you mean":             {"rum"},
		"unknown flag":             {"run", "--jsno", good},
		"accepts 1 arg":            {"run"},
		"cannot be negative":       {"run", "--max-time=-1s", good},
		"not a file, a lesson":     {"run", "missing.yaml"},
		`mean "thrashing"?`:        {"run", "trashing/one-core"},
		`mean "heartbeat"?`:        {"link", "hartbeat"},
		`mean "thread-pool"?`:      {"template", "threadpool"},
		"limit is 1048576 bytes":   {"run", good, "--profile", fileWith(t, "p.yaml", strings.Repeat("#", 2<<20))},
		"is a directory":           {"run", t.TempDir()},
		"no variant":               {"run", "thrashing/none"},
		"e.yaml: line 1":           {"run", fileWith(t, "e.yaml", "threds: []")},
		"empty":                    {"run", fileWith(t, "e.yaml", "")},
		"limit":                    {"run", fileWith(t, "e.yaml", strings.Repeat("#", 2<<20))},
		"is a trace":               {"run", fileWith(t, "t.gil", trace.Magic)},
		"damaged":                  {"link", "http://localhost:8080/#f=1&m=1&x=AAAA"},
		"--set: cores":             {"run", good, "--set", "cores=0"},
		"model, host, cpython":     {"run", good, "--engine", "pypy"},
		"needs --engine cpython":   {"run", good, "--python-bin", "python3"},
		"would overwrite":          {"run", good, "-o", good},
		`"vary" not set`:           {"sweep", good},
		"with cores=999":           {"sweep", good, "--vary", "cores=1,999"},
		"--listen takes":           {"--listen", "127.0.0.1"},
		"--public-url takes":       {"serve", "--public-url", "lectures.test/gil"},
		"--log-level is":           {"serve", "--log-level", "loud"},
		"--max-memory is":          {"serve", "--max-memory", "0"},
		"t.json":                   {"serve", "--listen", "0", fileWith(t, "t.json", `{"traceEvents": []}`)},
		"unknown key \"\\x1b[2J\"": {"run", fileWith(t, "e.yaml", `"\e[2J": 1`)},
	} {
		if got := gilscope(t, args...); got.code != exitBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("%.80q: got %+v, want %q", args, got, want)
		}
	}
}

func TestPartialRunSaysSo(t *testing.T) {
	got := gilscope(t, "run", "--max-steps", "5000", fileWith(t, "e.yaml", twoEndless))
	if got.code != exitDone || !strings.Contains(got.stdout, "(partial)") || !strings.Contains(got.stderr, "5,000 steps") {
		t.Errorf("got %+v", got)
	}
}

func TestSavedTraceIsTheRun(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out.gil")
	ran := summaryOf(t, "-o", path, fileWith(t, "e.yaml", twoCountdowns))
	if reported := printed[analysis.Summary](t, "report", "--json", path); reported.Checksum != ran.Checksum {
		t.Errorf("the file's checksum is %s, not %s", reported.Checksum, ran.Checksum)
	}
}

func TestHostEngineRuns(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("real engines need Linux")
	}
	if got := summaryOf(t, "--engine", "host", fileWith(t, "e.yaml", twoCountdowns)); got.Origin != trace.Measured || got.Acquires < 1000 {
		t.Errorf("got %+v", got)
	}
}

func checkUntouched(t *testing.T, path string) {
	t.Helper()
	text, _ := os.ReadFile(path)
	if files, _ := os.ReadDir(filepath.Dir(path)); string(text) != "earlier" || len(files) != 1 {
		t.Errorf("the folder has %v, and the file %.20q", files, text)
	}
}

func TestFailedWriteLeavesEarlierFile(t *testing.T) {
	path := fileWith(t, "out", "earlier")
	err := new(app).writeFile(path, func(out io.Writer) error {
		_, _ = out.Write(make([]byte, 1<<20))
		return syscall.ENOSPC
	})
	if !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("got %v", err)
	}
	checkUntouched(t, path)

	if runtime.GOOS == "linux" {
		if got := gilscope(t, "run", "thrashing", "-o", "/dev/full"); got.code != exitFailed || !strings.Contains(got.stderr, "no space left") {
			t.Errorf("on a full disk: %+v", got)
		}
	}
}

// awaitDraft waits until the file that is to replace another has been begun.
func awaitDraft(t *testing.T, path string) {
	t.Helper()
	polltest.Until(t, "there is a draft", func() bool {
		files, _ := os.ReadDir(filepath.Dir(path))
		return len(files) > 1
	})
}

func TestInterruptedRunLeavesEarlierFile(t *testing.T) {
	path := fileWith(t, "out.gil", "earlier")
	run := startGilscope(t, "run", "-o", path, fileWith(t, "e.yaml", twoEndless))
	awaitDraft(t, path)
	if code := run.interrupt(t); code != exitFailed {
		t.Errorf("exit code %d", code)
	}
	checkUntouched(t, path)
}

func TestSweepWritesCSVAndJSON(t *testing.T) {
	args := []string{"sweep", fileWith(t, "e.yaml", twoCountdowns), "--vary", "cores=1..2", "--vary", "工人.name==A1,b"}
	rows, err := csv.NewReader(strings.NewReader(gilscope(t, args...).stdout)).ReadAll()
	points := printed[struct{ Points []sweep.Point }](t, append(args, "--json")...).Points
	if err != nil || len(rows) != 5 || len(points) != 4 {
		t.Fatalf("got %v and %d points (%v)", rows, len(points), err)
	}
	if !slices.Equal(rows[3][:3], []string{"2", "'=A1", "simulated"}) || rows[3][slices.Index(rows[0], "throughput:b")] != "" {
		t.Errorf("got %v\n%v", rows[0], rows[3])
	}
	want := *summaryOf(t, args[1]).FailedWakeups
	if got := rows[4][slices.Index(rows[0], "failed_wakeups")]; got != strconv.FormatInt(want, 10) {
		t.Errorf("%s failed wake-ups, but a single run has %d", got, want)
	}
}

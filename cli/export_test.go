package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gilscope/trace/analysis"
)

const exportedExperiment = `{duration: 30ms, threads: [{name: hog, count: 2, steps: [{python: forever}]}]}`

func TestExportFormats(t *testing.T) {
	input := fileWith(t, "hogs.yaml", exportedExperiment)
	for name, want := range map[string]string{
		"a.HTML": "<title>hogs.yaml</title>", "a.svg": ">hog-2</text>",
		"a.json": `"traceEvents"`, "a.csv": ",hog-1,acquire,", "a.py": "import threading",
	} {
		path := filepath.Join(t.TempDir(), name)
		got := gilscope(t, "export", "-o", path, input)
		if text, err := os.ReadFile(path); got.code != exitDone || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q: %+v (%v)", name, want, got, err)
		}
	}
}

func TestAChromeExportOpensAgain(t *testing.T) {
	input, output := fileWith(t, "hogs.yaml", exportedExperiment), filepath.Join(t.TempDir(), "a.json")
	gilscope(t, "export", "-o", output, input)
	got, want := printed[analysis.Summary](t, "report", "--json", output), summaryOf(t, input)
	if got.Wall != want.Wall || got.Handoffs != want.Handoffs || got.Threads[1].GILHeld != want.Threads[1].GILHeld {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASlideShowsTheViewThatThePageWould(t *testing.T) {
	link := strings.TrimSpace(gilscope(t, "link", fileWith(t, "hogs.yaml", exportedExperiment)).stdout)
	for _, c := range []struct {
		args        []string
		want, avoid string
	}{
		{[]string{link + "&view=10000000-12000000"}, ">11.5 ms<", ">0<"},
		{[]string{link + "&view=10000000-12000000", "--from", "0"}, ">0<", ">11.5 ms<"},
		{[]string{"thrashing", "--language", "ZH"}, "无效唤醒", ">0<"},
	} {
		got := gilscope(t, append([]string{"export", "--format", "svg", "-o", "-"}, c.args...)...)
		if !strings.Contains(got.stdout, c.want) || strings.Contains(got.stdout, c.avoid) {
			t.Errorf("%v: want %q and not %q; %s", c.args, c.want, c.avoid, got.stderr)
		}
	}
}

func TestALessonIsExportedWholeUnlessOnePictureIsAskedFor(t *testing.T) {
	for args, want := range map[string]bool{
		"deadlock": true, "#lesson=deadlock": true, "deadlock --from 0": false, "deadlock --set cores=1": false, "#lesson=deadlock&beat=1": false,
	} {
		got := gilscope(t, append([]string{"export", "--format", "html", "-o", "-"}, strings.Fields(args)...)...)
		if strings.Contains(unpacked(t, got.stdout), `"stops_ns":`) != want {
			t.Errorf("%s: want the lesson: %v; %s", args, want, got.stderr)
		}
	}
}

func TestEveryExportOfAChosenScheduleSaysSo(t *testing.T) {
	input := fileWith(t, "chosen.yaml", "schedule: '0 1'\nprogram: |\n  import threading\n"+
		"  threading.Thread(target=print).start()\n  print(sum(range(9)))\n")
	for format, want := range map[string]string{
		"svg": ">Chosen schedule<", "chrome": "(simulated. Chosen schedule)", "csv": ",simulated,Chosen schedule",
		"collapsed": "(simulated. Chosen schedule)", "html": `"chosen_schedule":true`,
	} {
		got := gilscope(t, "export", "--format", format, "--weight", "held", "-o", "-", input)
		if format == "html" {
			got.stdout = unpacked(t, got.stdout)
		}
		if !strings.Contains(got.stdout, want) {
			t.Errorf("%s lacks %q: %s", format, want, got.stderr)
		}
	}
}

func TestAnExportToAFullDiskFails(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip(err)
	}
	for _, format := range []string{"html", "csv"} {
		got := gilscope(t, "export", "--format", format, "-o", "/dev/full", "thrashing")
		if got.code != exitFailed || !strings.Contains(got.stderr, "no space left") {
			t.Errorf("%s: %+v", format, got)
		}
	}
}

func TestAFailedExportLeavesFilesAsTheyWere(t *testing.T) {
	input, earlier := fileWith(t, "hogs.yaml", exportedExperiment), fileWith(t, "out.csv", "earlier")
	for cause, args := range map[string][]string{
		"give -o":          {input},
		"the choices are":  {"--format", "pdf", "-o", earlier, input},
		"does not tell it": {"-o", earlier + ".txt", input},
		"from the page":    {"-o", earlier + ".png", input},
		"a GIF is drawn":   {"--format", "gif", "-o", earlier, input},
		"has no unit":      {"--to", "5", "-o", earlier, input},
		"the run ends":     {"--from", "1s", "-o", earlier, input},
		"overwrite":        {"--format", "csv", "-o", earlier, earlier},
	} {
		if got := gilscope(t, append([]string{"export"}, args...)...); got.code != exitBadInput || !strings.Contains(got.stderr, cause) {
			t.Errorf("%v: %+v, want %q", args, got, cause)
		}
	}

	ctx, interrupt := context.WithCancel(t.Context())
	err := new(app).writeFile(earlier, func(file io.Writer) error {
		behind := &writeBehind{ctx: ctx, out: file}
		_, first := behind.Write(make([]byte, 1<<20))
		interrupt()
		_, second := behind.Write([]byte("rest"))
		return errors.Join(first, second)
	})
	text, _ := os.ReadFile(earlier)
	if files, _ := os.ReadDir(filepath.Dir(earlier)); !errors.Is(err, context.Canceled) || len(files) != 1 || string(text) != "earlier" {
		t.Errorf("%v: the folder has %v, and the file %.20q", err, files, text)
	}
}

func TestExportingAComparison(t *testing.T) {
	input := fileWith(t, "hogs.yaml", exportedExperiment)
	linkOn := func(cores string) string {
		return strings.TrimSpace(gilscope(t, "link", "--set", "cores="+cores, input).stdout)
	}
	_, token, _ := strings.Cut(linkOn("3"), "x=")
	link := linkOn("1") + "&c=" + token
	for _, c := range []struct {
		args         []string
		code         int
		want, stderr string
	}{
		{[]string{"svg", input, "ctrl-c"}, exitDone, `>hogs.yaml<.*>ctrl-c<`, ""},
		{[]string{"svg", "--name", "Mine", input, "ctrl-c"}, exitDone, `>Mine<.*>ctrl-c<`, ""},
		{[]string{"svg", link}, exitDone, `>cores: 1<.*>cores: 3<.*>Core 2<`, ""},
		{[]string{"svg", link + "&c=run:abc"}, exitDone, `>cores: 3<`, "left out"},
		{[]string{"csv", link}, exitDone, `,core 0,`, "only the first"},
		{[]string{"csv", input, input}, exitBadInput, `^$`, "csv holds one run"},
		{[]string{"svg", link, link, input}, exitBadInput, `^$`, "limited to 4 runs"},
		{[]string{"svg", "--name", "a", "--name", "b", input}, exitBadInput, `^$`, "more names than runs"},
	} {
		got := gilscope(t, append([]string{"export", "-o", "-", "--format"}, c.args...)...)
		says := regexp.MustCompile("(?s)"+c.want).MatchString(got.stdout) && strings.Contains(got.stderr, c.stderr)
		if got.code != c.code || !says {
			t.Errorf("%v: exit %d, want %q and %q; %s", c.args, got.code, c.want, c.stderr, got.stderr)
		}
	}
}

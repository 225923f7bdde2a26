package export_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"gilscope/sim/spec/spectest"
	"gilscope/trace/export/exporttest"
	"gilscope/trace/tile"
)

func TestASlideDrawsWhatItsShowAsksFor(t *testing.T) {
	const hogs = `{duration: 30ms, cores: 2, threads: [{name: hog, count: 2, steps: [python: forever]}]}`
	for name, c := range map[string]struct {
		experiment, show string
		has, lacks       []string
	}{
		"lanes and marks": {
			hogs, `{lanes: [threads], hide: [hog-2]}`, []string{"hog-1"}, []string{"GIL", "hog-2", "Core 0", "drop request", "hand-off"},
		},
		"a chosen mark": {hogs, `{marks: [drop-request]}`, []string{"GIL", "drop request"}, []string{"timeout"}},
		"processes": {
			`{cores: 2, threads: [{name: w, count: 2, process: true, steps: [python: 20ms]}]}`, `{lanes: [gil, threads]}`,
			[]string{"Process 1 · GIL", "Process 2 · GIL", "done at .*"}, nil,
		},
		"a deadlock": {
			`{threads: [{steps: [{lock: a, steps: [python: 8ms, {lock: b, steps: [python: 1ms]}]}]},
			{steps: [{lock: b, steps: [python: 8ms, {lock: a, steps: [python: 1ms]}]}]}]}`, `{marks: [findings]}`,
			[]string{"waits for a", "waits for b"}, nil,
		},
		"calls in steps": {
			`{threads: [{name: s, steps: [recv: r]}, {name: c, steps: [sleep: 5ms, send: r]}]}`, `{lanes: [threads]}`,
			[]string{`recv\(\) · I/O.*`}, nil,
		},
		"calls in a program": {
			`{program: "import threading, time\nt = threading.Thread(target=time.sleep, args=(0.01,))\nt.start()\nt.join()\n"}`,
			`{lanes: [threads]}`, []string{`join\(\) · blocked.*`}, nil,
		},
		"a lost update": {
			`{threads: [{count: 2, steps: [{increment: n, steps: [sleep: 2ms]}]}]}`, `{variables: [n]}`,
			[]string{"should be 2", "1 lost", "reads 0"}, nil,
		},
		"a crowd": {
			`{threads: [{name: w, count: 40, steps: [sleep: 50ms]}]}`, `{lanes: [threads]}`,
			[]string{"40 threads", "16 of them", "sleeps · up to 40 at once"}, nil,
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := exporttest.Of(t, spectest.Parse(t, strings.ReplaceAll(c.experiment, "\n\t\t\t", " ")), "")
			var err error
			if e.Show, err = tile.ParseShow(c.show); err != nil {
				t.Fatal(err)
			}
			texts := svgTexts(t, exporttest.Write(t, e, "svg"))
			for _, pattern := range slices.Concat(c.has, c.lacks) {
				found := slices.ContainsFunc(texts, regexp.MustCompile("^"+pattern+"$").MatchString)
				if found != slices.Contains(c.has, pattern) {
					t.Errorf("%q is there: %v, in %q", pattern, found, texts)
				}
			}
		})
	}
}

func TestAShowWithAnUnknownWordIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		`{lanes: [thread]}`: `"thread"`, `{marks: [none]}`: "handoff", `{figures: [pie]}`: "meter",
		`{lane: [gil]}`: "lanes, hide", `{variables: [a, b, c, d, e, f, g, h, i]}`: "at most 8",
	} {
		if _, err := tile.ParseShow(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want a mention of %s", text, err, want)
		}
	}
}

package server

import (
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/trace/diagnosis"
	"gilscope/trace/listing"
	"gilscope/trace/tracetest"
)

// recordingWithSource returns a trace file in which fib, at line 2 of a real file, keeps a thread waiting for 199 ms.
func recordingWithSource(t *testing.T) (file, dir string) {
	dir = t.TempDir() + "/"
	if err := os.WriteFile(dir+"app.py", []byte("def fib():\n    private_words()\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	run := tracetest.Written(t, fmt.Sprintf(
		`{"origin": "measured", "cores": 1, "interpreters": [{"protocol": "timed"}], "threads": [{"name": "a"}, {"name": "b"}],
		"functions": [{"name": "fib", "file": "app.py", "dir": %q}], "stacks": [{"caller": -1, "line": 2}]}
		0s a start
		0s b start
		0s a request
		0s a acquire
		1ms b request
		200ms a at-site
		200ms a release drop-request
		200ms b acquire
		200ms - end finished`, dir))
	return tracetest.File(t, run, len(run.Events)), dir
}

func TestSourceIsOnlyForThePresenterAndTheNamedRecording(t *testing.T) {
	site, presenter := serve(t), []string{"Authorization", "Bearer " + secret}
	file, dir := recordingWithSource(t)
	run, err := site.Show("app.gil", "", sim.Job{File: strings.NewReader(file)})
	if err != nil {
		t.Fatal(err)
	}
	const line = "/source?function=fib&file=app.py&line=2"
	named := "api/runs/" + run.ID
	site.refuses(http.StatusForbidden, "command line", named+line, "", presenter...)
	site.AllowSource(time.Now().Add(time.Hour))
	if got := fetch[listing.Excerpt](site, named+line, "", presenter...); !slices.Contains(got.Lines, "    private_words()") {
		t.Errorf("%+v", got)
	}
	site.refuses(http.StatusForbidden, "presenter", named+line, "")
	site.refuses(http.StatusNotFound, "no such line", named+"/source?function=fib&file=app.py&line=1", "", presenter...)
	site.refuses(http.StatusNotFound, "no such line", named+"/source?function=fib&line=2&file="+dir+"app.py", "", presenter...)
	uploaded := fetch[wire.Run](site, "api/traces", file, presenter...)
	site.refuses(http.StatusForbidden, "command line", uploaded.URL+line, "", presenter...)

	// These are what a room's followers and an export get.
	for _, path := range []string{"/diagnosis", "/profile", "/tiles/20/0?lanes=thread:0", "/export/collapsed", "/export/csv"} {
		got := site.ask(named+path, "", presenter...).body
		if !strings.Contains(got, "fib") || strings.Contains(got, "private_words") || path != "/diagnosis" && strings.Contains(got, dir) {
			t.Errorf("%s gives %.500s", path, got)
		}
	}
}

func TestProfileAndDiff(t *testing.T) {
	site := serve(t)
	file, _ := recordingWithSource(t)
	run := fetch[wire.Run](site, "api/traces", file)
	if got := fetch[diagnosis.CallTree](site, run.URL+"/profile", "").Nodes; len(got) != 1 || got[0].Caused != 0.199 {
		t.Errorf("%+v", got)
	}
	other := fetch[wire.Run](site, "api/runs", `threads: [{name: w, steps: [python: 100ms]}]`)
	diff := fetch[diagnosis.Diff](site, run.URL+"/diff/"+other.ID, "")
	if diff.Before.Waiting < 0.99 || diff.After.Waiting > 0.01 || diff.Functions[0].Function != "fib" || diff.Functions[0].After != nil {
		t.Errorf("%+v", diff)
	}
	site.refuses(http.StatusNotFound, "run", run.URL+"/diff/none", "")
	site.refuses(http.StatusBadRequest, "no weight", run.URL+"/export/pprof?weight=heavy", "")
}

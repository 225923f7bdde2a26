package server

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"gilscope/internal/polltest"
	"gilscope/server/wire"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
	"gilscope/static"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
	"gilscope/trace/tracetest"
)

func TestManualsCurlExample(t *testing.T) {
	if _, err := exec.LookPath("curl"); err != nil {
		t.Skip(err)
	}
	manual, err := os.ReadFile("../docs/reference/api.md")
	if err != nil {
		t.Fatal(err)
	}
	example := regexp.MustCompile("(?s)```sh\n(curl .*?)```").FindSubmatch(manual)
	output, err := exec.Command("sh", "-ec", strings.ReplaceAll(string(example[1]), "http://localhost:8080/", serve(t).url)).Output()
	var run wire.Run
	if err != nil || json.Unmarshal(output, &run) != nil || len(run.Summary.Findings) != 1 ||
		run.Summary.Findings[0].Kind != analysis.Thrashing {
		t.Errorf("%v: %.2000s", err, output)
	}
}

func TestRunItsTilesAndItsBaseline(t *testing.T) {
	site, whole := serve(t), spectest.Run(t, countdown)
	run := fetch[wire.Run](site, "api/runs", countdown)
	if run.Summary.Checksum != analysis.Summarize(whole).Checksum || !reflect.DeepEqual(fetch[wire.Run](site, run.URL, ""), run) {
		t.Errorf("got %+v", run)
	}

	index := tracetest.Feed(t, tile.NewIndex(), whole)
	want, _ := index.Tile(tile.Key{Level: 10, Index: 2}, []string{"gil:0", "thread:1"})
	wantText, _ := json.Marshal(want)
	got := site.ask(run.URL+"/tiles/10/2?lanes=gil:0,thread:1", "")
	if strings.TrimSpace(got.body) != string(wantText) || !strings.Contains(got.header.Get("Cache-Control"), "immutable") {
		t.Errorf("got %v %.200s", got.header, got.body)
	}
	if layout := fetch[tile.Layout](site, run.URL+"/layout", ""); layout.End != index.Layout().End {
		t.Errorf("the layout ends at %d", layout.End)
	}
	site.refuses(http.StatusBadRequest, "no lane", run.URL+"/tiles/10/2?lanes=thread:9", "")
	site.refuses(http.StatusBadRequest, "whole numbers", run.URL+"/tiles/x/2", "")

	alone := analysis.Summarize(spectest.Run(t, `{python: "2.7", threads: [{steps: [{countdown: 60000}]}]}`)).Wall
	baseline := fetch[wire.Baseline](site, run.URL+"/baseline", "")
	if baseline.Wall < 0.95*alone || baseline.Wall > 1.05*alone || baseline.Speed != baseline.Wall/run.Summary.Wall {
		t.Errorf("the baseline is %+v, and one thread takes %v", baseline, alone)
	}
}

func TestLinkOpensOnAnotherServer(t *testing.T) {
	made := fetch[wire.Parsed](serve(t), "api/parse", "\ufeffpython: 3.10\r\nthreads: [{name: 线程, steps: [{io: 15 ms}]}]\r\n")
	other := serve(t)
	if opened := fetch[wire.Parsed](other, "api/link", "http://elsewhere.test/#"+made.Fragment+"&t=5"); !reflect.DeepEqual(opened, made) {
		t.Errorf("got %+v, want %+v", opened, made)
	}
	if !reflect.DeepEqual(spectest.Parse(t, made.YAML), made.Experiment) ||
		!strings.Contains(other.ask("api/python", made.YAML).body, "threading") {
		t.Errorf("the other forms of %s are wrong", made.YAML)
	}
	older, _ := spec.Link{Experiment: made.Experiment, Model: 0}.Fragment()
	if !fetch[wire.Parsed](other, "api/link", older).OtherModel {
		t.Error("a link of another model does not say so")
	}
	other.refuses(http.StatusBadRequest, "damaged", "api/link", made.Fragment[:len(made.Fragment)-9])
}

func TestBadExperimentNamesItsPlace(t *testing.T) {
	site := serve(t)
	for _, path := range []string{"api/parse", "api/runs", "api/python"} {
		answer := site.ask(path, "threads:\n  - steps:\n      - io: 5\n")
		var problem wire.Problem
		if json.Unmarshal([]byte(answer.body), &problem) != nil || answer.status != http.StatusBadRequest ||
			problem.Line != 3 || problem.Column != 13 || problem.Path != "threads[0].steps[0].io" || !strings.Contains(problem.Cause, "unit") {
			t.Errorf("%s: %d %s", path, answer.status, answer.body)
		}
		site.refuses(http.StatusRequestEntityTooLarge, fmt.Sprint(spec.MaxBytes), path, strings.Repeat("#", spec.MaxBytes+1))
	}
}

func TestLessonsAndSchema(t *testing.T) {
	site := serve(t)
	site.Prepare()
	polltest.Until(t, "the first lesson has been run", func() bool { return site.runs.Usage().Started == 1 })
	if entries := fetch[[]wire.LessonEntry](site, "api/lessons", ""); len(entries) != len(lesson.All()) || entries[0].Title.In("zh") == "" {
		t.Errorf("got %+v", entries)
	}
	if opened := fetch[lesson.Lesson](site, "api/lessons/"+firstLesson, ""); opened.Variants[0].View.To == 0 {
		t.Errorf("the lesson has not been run: %+v", opened.Variants[0])
	}
	site.refuses(http.StatusNotFound, "no lesson", "api/lessons/none", "")
	site.refuses(http.StatusNotFound, `did you mean "convoy"?`, "api/lessons/convoi", "")
	if site.ask("api/schema", "").body != string(spec.Schema()) {
		t.Error("the schema differs")
	}
}

func TestPageIsCompressedAndCached(t *testing.T) {
	site := serve(t)
	if page := site.ask("", ""); !strings.Contains(page.body, "<title>") || page.header.Get("Cache-Control") != "no-cache" {
		t.Errorf("the page is %v %.100s", page.header, page.body)
	}
	scripts, _ := fs.Glob(static.Files(), "assets/editor*.js")
	script := site.ask(scripts[0], "", "Accept-Encoding", "gzip, deflate, br, zstd")
	if script.header.Get("Content-Encoding") != "gzip" || script.header.Get("Cache-Control") != immutable {
		t.Errorf("the script has %v", script.header)
	}
	for _, path := range []string{"assets/", "assets/none.js", "api/none", "%2e%2e/go.mod"} {
		site.refuses(http.StatusNotFound, "nothing", path, "")
	}
}

func TestUpload(t *testing.T) {
	file, want := countdownFile(t), analysis.Summarize(spectest.Run(t, countdown))
	site := serve(t, func(c *Config) { c.Limits.UploadBytes = int64(len(file)) })
	run := fetch[wire.Run](site, "api/traces", file)
	if done := site.dial("ws", `{"view": {}, "open": "`+run.ID+`"}`).await("done"); done.Summary.Checksum != want.Checksum {
		t.Errorf("got %s", done.raw)
	}
	if cut := fetch[wire.Run](site, "api/traces", file[:len(file)-10]); !cut.Summary.Partial || len(cut.English) == 0 ||
		!strings.Contains(cut.Texts[0].In("zh"), "文件被截断") || cut.ID == run.ID {
		t.Errorf("a file that was cut off gives %+v", cut)
	}
	site.refuses(http.StatusBadRequest, "no trace", "api/traces", "a shopping list")
	site.refuses(http.StatusRequestEntityTooLarge, fmt.Sprint(len(file)), "api/traces", file+"!")
}

func TestVisitorsFilesAreLimitedOnceExpanded(t *testing.T) {
	var zipped strings.Builder
	zipper := gzip.NewWriter(&zipped)
	fmt.Fprint(zipper, "[", strings.Repeat(`{"ph": "M", "name": "`+strings.Repeat("x", 1000)+`"},`, 2000))
	_ = zipper.Close()
	site := serve(t, func(c *Config) { c.Limits.VisitorBytes = 1 << 20 })
	site.refuses(http.StatusRequestEntityTooLarge, "1 MiB once it is expanded; for more", "api/traces", zipped.String())
	if answer := site.ask("api/traces", zipped.String(), "Authorization", "Bearer "+secret); strings.Contains(answer.body, "limit") {
		t.Errorf("the presenter got %s", answer.body)
	}
}

func TestLogsAndMetricsKeepSecrets(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	site := serve(t, shared, func(c *Config) { c.Log = slog.New(slog.NewJSONHandler(log, nil)) })
	run := fetch[wire.Run](site, "api/traces", countdownFile(t), "Authorization", "Bearer "+secret)
	site.ask(run.URL, "")
	site.dial("api/rooms/BCDFGH/ws", `{"secret": "`+secret+`"}`).await("status")
	var metrics string
	polltest.Until(t, "the request is counted", func() bool {
		metrics = site.ask("metrics", "").body
		return strings.Contains(metrics, `gilscope_requests_total{route="/api/runs/{run}",status="200"} 1`)
	})
	site.stop()
	var logged []byte
	polltest.Until(t, "the socket's end is logged", func() bool {
		logged, _ = os.ReadFile(log.Name())
		return bytes.Contains(logged, []byte("/ws"))
	})
	all := metrics + string(logged)
	for _, want := range []string{
		"gilscope_rooms 1\n", "gilscope_sockets 1\n", `"route":"/api/traces","status":200`, `"route":"/api/rooms/{room}/ws","status":101`,
	} {
		if !strings.Contains(all, want) {
			t.Errorf("%q is missing from %s", want, all)
		}
	}
	if strings.Contains(all, secret) || strings.Contains(all, run.ID) {
		t.Errorf("a secret is in %s", all)
	}
}

package server

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"gilscope/server/wire"
)

func TestExports(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", countdown)
	for format, want := range map[string]string{
		"html?title=a%3Cb":        "<title>a&lt;b</title>",
		"SVG?language=zh":         "等待 GIL",
		"chrome?from_ns=1000":     `"from_ns":1000,`,
		"csv?to_ns=1":             ",start,",
		"python?from_ns=99999999": "import threading",
	} {
		got := site.ask(run.URL+"/export/"+format, "")
		if !strings.Contains(got.body, want) || !strings.HasPrefix(got.header.Get("Content-Disposition"), "attachment") {
			t.Errorf("%s lacks %q: %v %.200s", format, want, got.header, got.body)
		}
	}
	site.refuses(http.StatusBadRequest, "the choices are html", run.URL+"/export/pdf", "")
	site.refuses(http.StatusBadRequest, "whole number", run.URL+"/export/svg?to_ns=5ms", "")
	site.refuses(http.StatusBadRequest, "the run ends", run.URL+fmt.Sprint("/export/csv?from_ns=", int64(1e15)), "")

	file := fetch[wire.Run](site, "api/traces", countdownFile(t))
	site.refuses(http.StatusBadRequest, "this is a trace", file.URL+"/export/python", "")
}

func TestExportsThatListEverythingAreLimited(t *testing.T) {
	site := serve(t, func(c *Config) { c.Limits.ExportRecords = 1000 })
	run := fetch[wire.Run](site, "api/runs", countdown)
	site.refuses(http.StatusRequestEntityTooLarge, "limit of 1,000 spans", run.URL+"/export/csv", "")
	for _, within := range []string{"csv?to_ns=1000", "svg"} {
		if got := site.ask(run.URL+"/export/"+within, ""); got.status != http.StatusOK {
			t.Errorf("%s: %s", within, got.body)
		}
	}
}

func TestAComparisonIsExported(t *testing.T) {
	site := serve(t)
	run, file := fetch[wire.Run](site, "api/runs", countdown), fetch[wire.Run](site, "api/traces", countdownFile(t))
	with := "with=" + file.ID
	got := site.ask(run.URL+"/export/svg?name=Before&name=After&note=&note=Busy&"+with, "")
	if !regexp.MustCompile(`(?s)>Before<.*>After<.*>Busy<`).MatchString(got.body) {
		t.Errorf("the slide lacks a name or the note: %.200s", got.body)
	}
	if got := site.ask(run.URL+"/export/html?"+with, ""); got.status != http.StatusOK {
		t.Errorf("html: %s", got.body)
	}
	site.refuses(http.StatusBadRequest, "csv holds one run", run.URL+"/export/csv?"+with, "")
	site.refuses(http.StatusBadRequest, "limited to 4 runs", run.URL+"/export/svg?"+strings.Repeat(with+"&", 4), "")
	site.refuses(http.StatusNotFound, "does not hold that run", run.URL+"/export/svg?with=gone", "")
}

func TestALessonsFileIsMadeOfWhatIsSent(t *testing.T) {
	site := serve(t)
	const variant = `{"experiment": {"program": "print(1)"}, "view": {"from_ns": -5, "to_ns": 9000000000000000000}}`
	lesson := func(variants string) string {
		return `{"title": {"en": "a<b", "zh": "甲"}, "variants": [` + variants + `]}`
	}
	for query, want := range map[string]string{"": "<title>a&lt;b</title>", "?language=zh": "<title>甲</title>"} {
		if got := site.ask("api/export/lesson"+query, lesson(variant)); !strings.Contains(got.body, want) {
			t.Errorf("it lacks %q: %.200s", want, got.body)
		}
	}
	site.refuses(http.StatusBadRequest, "at least one variant", "api/export/lesson", lesson(""))
	site.refuses(http.StatusBadRequest, "wings", "api/export/lesson", lesson(`{"show": {"lanes": ["wings"]}}`))
	site.refuses(http.StatusRequestEntityTooLarge, "30 variants", "api/export/lesson", lesson(strings.Repeat(variant+",", 30)+variant))
}

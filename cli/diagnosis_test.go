package cli

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"gilscope/trace/diagnosis"
	"gilscope/trace/tracetest"
)

const convoyRecording = "../trace/diagnosis/testdata/format1/convoy-3.13.gil.gz"

func TestAReportBeginsWithItsVerdict(t *testing.T) {
	t.Parallel()
	got := gilscope(t, "report", "--detail", convoyRecording)
	if !strings.HasPrefix(got.stdout, "It is the GIL: threads contend for it (measured)\n") {
		t.Errorf("%+v", got)
	}
	for _, want := range []string{"Worst wait: server-1", "function (sampled", "gives up the GIL in", "serve (programs.py:", "hand-offs"} {
		if !strings.Contains(got.stdout, want) {
			t.Errorf("%q is missing from\n%s", want, got.stdout)
		}
	}
	if got := gilscope(t, "report", "--language", "ZH", convoyRecording); !strings.HasPrefix(got.stdout, "是 GIL") {
		t.Errorf("%+v", got)
	}
	part := printed[struct{ Diagnosis diagnosis.Diagnosis }](t, "report",
		"--json", "--from", "200 ms", "--to", "0.3s", convoyRecording).Diagnosis
	if part.Range.Start != 0.2 || part.Range.End != 0.3 || part.Waited < 0.05 || part.Waited > 0.11 {
		t.Errorf("%+v", part)
	}
	for want, flags := range map[string][]string{
		"the run ends at": {"--from", "1h"}, "must be later": {"--from", "2ms", "--to", "1ms"},
		"unknown language": {"--language", "klingon"}, "--to": {"--to", "soon"},
	} {
		got := gilscope(t, append([]string{"report", convoyRecording}, flags...)...)
		if got.code != 2 || !strings.Contains(got.stderr, want) || got.stdout != "" {
			t.Errorf("%v: %+v", flags, got)
		}
	}
}

func TestAReportDoesNotDenyItsVerdict(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "turns.gil")
	if got := gilscope(t, "run", "-o", path, "timed-gil"); !strings.Contains(got.stdout, "No findings") {
		t.Fatalf("%+v", got)
	}
	if got := gilscope(t, "report", path); !strings.HasPrefix(got.stdout, "It is the GIL") || strings.Contains(got.stdout, "No findings") {
		t.Errorf("%+v", got)
	}
	if got := gilscope(t, "report", "--detail", convoyRecording); !strings.Contains(got.stdout, "convoy, from") {
		t.Errorf("%+v", got)
	}
}

func TestReportsNameDirectoriesOnlyIfAsked(t *testing.T) {
	t.Parallel()
	run := tracetest.Written(t,
		`{"origin": "measured", "cores": 1, "interpreters": [{"protocol": "timed"}], "threads": [{"name": "a"}, {"name": "b"}],
		"functions": [{"name": "fib", "file": "app.py", "dir": "/srv/secret/"}], "stacks": [{"caller": -1, "line": 3}]}
		0s a start
		0s b start
		0s a request
		0s a acquire
		1ms b request
		200ms a at-site
		200ms a release drop-request
		200ms b acquire
		200ms - end finished`)
	path := fileWith(t, "app.gil", tracetest.File(t, run, len(run.Events)))
	for _, command := range [][]string{{"report", "--json", path}, {"export", "--format", "html", "-o", "-", path}} {
		for dirs, flag := range map[bool]string{false: "--dirs=false", true: "--dirs"} {
			got := unpacked(t, gilscope(t, append(command, flag)...).stdout)
			if !strings.Contains(got, "fib (app.py:3)") || strings.Contains(got, "/srv/secret") != dirs {
				t.Errorf("%s %s gives\n%.2000s", command[0], flag, got)
			}
		}
	}
}

// unpacked puts the data that an HTML export holds in front of it.
func unpacked(t *testing.T, page string) string {
	t.Helper()
	_, bundle, found := strings.Cut(page, `<template id="bundle">`)
	if !found {
		return page
	}
	bundle, _, _ = strings.Cut(bundle, "<")
	packed, _ := base64.StdEncoding.DecodeString(bundle)
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		t.Fatal(err)
	}
	data, _ := io.ReadAll(reader)
	return string(data) + page
}

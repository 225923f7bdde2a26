package spec_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"gilscope/sim/spec"
	"gilscope/sim/spec/spectest"
)

func wantFault(t *testing.T, input string, err error, want string) {
	t.Helper()
	if _, is := errors.AsType[*spec.Error](err); !is || !strings.Contains(err.Error(), want) {
		t.Errorf("%.200q\n got %v\nwant %s", input, err, want)
	}
}

func TestDefaults(t *testing.T) {
	got, err := json.Marshal(spectest.Parse(t, "threads: [steps: [io: 1ms], {name: thread1, steps: [io: 1ms]}]").Threads[0])
	if want := `{"name":"thread2","count":1,"priority":"normal","steps":[{"io":"1ms"}]}`; err != nil || string(got) != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
	e := spectest.Parse(t, "threads: [steps: [io: 1ms]]")
	defaults := fmt.Sprintln(e.Format, e.Python, e.Machine, e.Cores, e.SwitchInterval, e.CheckInterval, e.Seed, e.Duration)
	if defaults != "1 3.13 linux 2 5ms 100 1 0s\n" {
		t.Error(defaults)
	}
	if e := spectest.Parse(t, "{seed: 0, check_interval: 0, threads: [steps: [io: 1ms]]}"); e.Seed != 0 || e.CheckInterval != 0 {
		t.Errorf("zeros became %d and %d", e.Seed, e.CheckInterval)
	}
}

const clean = `python: "3.10"
switch_interval: 15ms
threads:
  - name: "café 线程"
    priority: high
    daemon: true
    steps:
      - countdown: 1000000
      - sleep: uniform 0s 1.5ms
  - name: "no"
    affinity: [1]
    steps:
      - io: 300ms
`

func TestFilesAsPeopleTypeThem(t *testing.T) {
	want := spectest.Parse(t, clean)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	tabbed, err := json.MarshalIndent(want, "", "\t")
	if err != nil {
		t.Fatal(err)
	}
	variants := []string{
		"\ufeff" + clean, "\ufeff# note\n" + clean, wide, string(tabbed),
		"---\n" + clean + "---\n", "# note\n\n" + clean + "counters:\nsignals: []",
		strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"), strings.ReplaceAll(clean, "\n", "  # note\n"),
		strings.ReplaceAll(clean, "\n", "\n\t\n"), strings.ReplaceAll(clean, "\n", "\r\n \t \r\n\t# note\r\n") + "\t",
		`{"$schema": "http://localhost:8080/api/schema",` + string(tabbed[1:]), "$schema: schema.json\n" + clean,
	}
	for from, spellings := range map[string][]string{
		`"3.10"`:          {"3.10", "Python 3.10", "python3.10", "'3.10 '"},
		"switch_interval": {"Switch_Interval", "switchInterval", "switch-interval", "SWITCH INTERVAL"},
		"15ms": {
			"15 ms", "15MS", "15000µs", "15000 μs", "15_000us", "0.015s", ".015 seconds", "1.5e7ns", "15\u00a0ms", "１５ｍｓ", "15毫秒", `"15ms"`,
		},
		"300ms": {"0.30000000000000004s"},
		"1000000": {
			"1_000_000", "1,000,000", "1 000 000", "1e6", "1M", "1000k", "1 million", "100万", "1000000.0", `"1000000"`, "01000000", "+1000000",
		},
		"high": {"High", "HIGH"},
		"true": {"True", "yes", "ON"},
		"uniform 0s 1.5ms": {
			"Uniform 0 1.5 ms", "uniform(0ms, 1500 us)", "uniform 0 s 1.5e3us", "uniform 0ms-1.5e-3s", "uniform 0 ms – 1.5 ms", "uniform 0s..1.5ms",
		},
		`"café 线程"`:      {"cafe\u0301 线程", `"caf\u00e9 \u7ebf\u7a0b"`},
		`"no"`:           {"no"},
		"[1]":            {"1", "[1, 1]"},
		"priority: high": {"<<: {priority: high, name: other}", "<<: [priority: high, priority: low]"},
	} {
		for _, to := range spellings {
			variants = append(variants, strings.Replace(clean, from, to, 1))
		}
	}
	for _, variant := range variants {
		wantSame(t, variant, spectest.Parse(t, variant), want)
	}
}

func TestJSONEscapes(t *testing.T) {
	e := spectest.Parse(t, `{"threads": [{"name": "\ud83d\ude00\/\\ud83d\\ude00", "steps": [{"io": 0}]}]}`)
	if got, want := e.Threads[0].Name, `😀/\ud83d\ude00`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFaultsHaveAPlaceAndACause(t *testing.T) {
	for change, want := range map[[2]string]string{
		{"15ms", "15"}:                           `line 2, column 18: switch_interval: "15" has no unit`,
		{"15ms", "0.015"}:                        "as in 0.015s",
		{"300ms", "normal 5ms -1ms"}:             "is negative",
		{"python: ", "%YAML 1.2\n---\npython: "}: "line 1: not valid YAML: remove the %YAML line",
		{clean, "// note\n{\n\"cores\": 1,\n}"}:  "line 1: not valid YAML: a comment starts with #",
		{"15ms", "-15ms"}:                        "is negative",
		{"15ms", "0s"}:                           "at least 1us",
		{"15ms", "1e30s"}:                        "too large",
		{"15ms", "1,500ms"}:                      "ambiguous",
		{"15ms", "15 parsecs"}:                   `unknown unit "parsecs"`,
		{"15ms", "[15ms]"}:                       "found a list",
		{"15ms", ""}:                             "switch_interval: the value is missing",
		{"300ms", "0.1ns"}:                       "shorter than a nanosecond",
		{"300ms", "foreever"}:                    `did you mean "forever"`,
		{"300ms", "normal 5ms"}:                  `like "normal 5ms 1ms"`,
		{"300ms", "uniform 1 5ms"}:               "threads[1].steps[0].io",
		{"300ms", "uniform 5ms 1ms"}:             "shortest",
		{"300ms", "lognormal 5ms 1ms"}:           "99th percentile",
		{"300ms", "forever"}:                     `line 13, column 13: threads[1].steps[0].io: this step never ends`,
		{"1000000", "1.000"}:                     "ambiguous",
		{"1000000", "2.5"}:                       "not a whole number",
		{"1000000", "99999999999999999999"}:      "the limit is 1000000000000",
		{"1000000", "always"}:                    `nor "forever"`,
		{"switch_interval", "swich_interval"}:    `line 2, column 1: unknown key "swich_interval"; did you mean "switch_interval"?`,
		{"switch_interval: 15ms", "core: 2"}:     `did you mean "cores"?`,
		{"switch_interval: 15ms", "cores: 0"}:    "cores: \"0\" is too small",
		{"switch_interval: 15ms", "cores: 257"}:  "the limit is 256",
		{"switch_interval: 15ms", "cores: 1"}:    "line 11, column 16: threads[1].affinity[0]: there is no core 1",
		{"switch_interval: 15ms", "format: 2"}:   "needs a newer gilscope",
		{"switch_interval: 15ms", "Python: 3"}:   `"python" is given twice`,
		{"switch_interval: 15ms", "machine: x"}:  "the choices are linux, mac-2009",
		{"switch_interval: ", "cores:"}:          "line 2: not valid YAML: a colon needs a space",
		{"switch_interval: ", "cores："}:          "line 2: not valid YAML: the colon is a full-width",
		{"    priority", "\tpriority"}:           "line 5: not valid YAML: the line is indented with a tab",
		{"priority: high", "cores: 2"}:           "it belongs to the experiment",
		{"name: \"no\"", "anme: x"}:              `did you mean "name"?`,
		{"python: ", "python:\u00a0"}:            "line 1: not valid YAML: the line has unbreakable",
		{"python: ", "```yaml\npython: "}:        "line 1: not valid YAML: the line is a Markdown fence",
		{"threads:", "// note\nthreads:"}:        "line 3: not valid YAML: a comment starts with #",
		{"countdown",
			"contdown"}: `line 8, column 9: threads[0].steps[0]: unknown key "contdown"; did you mean "countdown"?`,
		{"- sleep", "  sleep"}:                           "countdown and sleep are two steps",
		{"high", "hgih"}:                                 `did you mean "high"?`,
		{"true", "maybe"}:                                "neither true nor false",
		{`"3.10"`, "4.0"}:                                `unknown version "4.0"`,
		{`"no"`, `"a\nb"`}:                               "a line break",
		{`"no"`, strings.Repeat("n", 65)}:                "the limit is 64 characters",
		{`"no"`, "café 线程"}:                              "two threads are called",
		{"café", "caf\xe9"}:                              "save the file as UTF-8",
		{clean, ""}:                                      "empty",
		{clean, "# nothing\n"}:                           "empty",
		{clean, "cores: 2"}:                              `"threads" is missing`,
		{clean, "threads: []"}:                           "at least one",
		{clean, `{"course": 1, "parts": []}`}:            "this is a course",
		{clean, `{"origin": "measured", "threads": []}`}: "this is a report",
		{clean, `{"traceEvents": []}`}:                   "this is a trace",
		{clean, "hello"}:                                 `expected "key: value"`,
		{clean, clean + "---\n" + clean}:                 "line 14: a second document",
	} {
		text := strings.Replace(clean, change[0], change[1], 1)
		_, err := spec.Parse([]byte(text))
		wantFault(t, change[1], err, want)
	}
}

func TestFaultsBetweenValues(t *testing.T) {
	const b = ", {name: b, steps: [io: 1ms]}]"
	for text, want := range map[string]string{
		"[steps: [{sometimes: 0.5, steps: [io: 0]}]]":      "not a percentage, such as 12.5%",
		"[steps: [{sometimes: 101%, steps: [io: 0]}]]":     "the limit is 100%",
		"[steps: [{sometimes: 0 %, steps: [io: 0]}]]":      "at least 0.0001%",
		"[steps: [sometimes: 5%]]":                         `sometimes has no "steps"`,
		"[steps: [{sometimes: 5%, steps: [start: b]}]" + b: "may never run",
		"[steps: [{}]]":                                                      "does not say what to do",
		"[steps: [{io: 1ms, gil: holds}]]":                                   "gil does not go with io",
		"[steps: [{io: 1ms, blocks: false}]]":                                "blocks does not go with io",
		"[steps: [repeat: 3, io: 1ms]]":                                      `repeat has no "steps"`,
		"[steps: [{repeat: 3, deadline: 1s, steps: [io: 1ms]}]]":             `needs "every"`,
		"[steps: [{native: 1ms, steps: [io: 1ms]}]]":                         `give "callbacks"`,
		"[steps: [{native: forever, callbacks: 2}]]":                         "cannot be spread",
		"[steps: [{increment: n, by: 0}]]":                                   "adding 0",
		"[steps: [lock: m, mutex: m]]":                                       "already the name of a lock",
		"[steps: [lock: m, lock: M]]":                                        "only in letter case",
		"[steps: [bytecode: n = n + 1]]":                                     "read before it has a value",
		"[steps: [bytecode: n = 1 / 2]]":                                     "use //",
		"[steps: [join: bb]" + b:                                             `did you mean "b"?`,
		"[{name: a, steps: [join: a]}]":                                      "cannot join itself",
		"[steps: [start: b, start: b]" + b:                                   "already started at threads[0].steps[0].start",
		"[steps: [{repeat: 2, steps: [start: b]}]" + b:                       "runs more than once",
		"[{count: 2, steps: [start: b]}" + b:                                 "each of the 2 threads",
		"[{name: a, steps: [start: c]}, {name: c, steps: [start: a]}]":       "this never runs",
		"[steps: [start: m], {name: m, main: true, steps: [io: 0]}]":         "runs from the beginning",
		"[{main: true, steps: [io: 0]}, {main: true, steps: [io: 0]}]":       "already the main thread",
		"[{main: true, process: true, steps: [io: 0]}]":                      "lives in the main process",
		"[{process: true, steps: [io: 0]}]\nsignals: [at: 0]":                "only the main thread serves signals",
		"[{name: a, count: 2, steps: [io: 0]}, {name: a-2, steps: [io: 0]}]": "through its count",
		"[{name: a, count: 2, process: a-1, steps: [io: 0]}]":                "another name",
		"[{count: 4096, steps: [io: 0]}" + b:                                 "too many threads (4097)",
		"[{daemon: true, steps: [io: 1ms]}]":                                 "every thread is a daemon",
		"[steps: [serve: q]]":                                                "never ends",
		"[steps: [join: d], {name: d, daemon: true, steps: [io: forever]}]":  "threads[0].steps[0].join: this step never ends",
		"[steps: [{tasks: 2, steps: [{tasks: 2, steps: [io: 0]}]}]]":         "cannot run inside a task",
		"[steps: [{tasks: 2, steps: [recv: s]}]]":                            "cannot await recv",
		"[steps: [{tasks: 2, steps: [{lock: l, steps: [io: 0]}]}]]":          "cannot await inside a lock",
		"[steps: [{tasks: 2, steps: [put: q]}]]\nqueues: {q: 1}":             "bounded queue",
		"[steps: [io: 0]]\ncosts: {wake_latncy: 1us}":                        `did you mean "wake_latency"?`,
		"[steps: [io: 0]]\ncosts: {countdown_3.13: 0}":                       "must take some time",
	} {
		_, err := spec.Parse([]byte("threads: " + text))
		wantFault(t, text, err, want)
		wantFault(t, text, err, "line ")
	}
}

func TestFaultsSpeakChinese(t *testing.T) {
	for text, want := range map[string]string{
		"core: 1": `未知的键 "core"；是否想写 "cores"？`,
		"threads: [steps: [bytecode: x = 1 // 0]]": "除数为零",
	} {
		_, err := spec.Parse([]byte(text))
		if fault, is := errors.AsType[*spec.Error](err); !is || fault.Cause.In("zh") != want {
			t.Errorf("%s: %#v, want %s", text, err, want)
		}
	}
}

func TestADeadlockIsNoFault(t *testing.T) {
	spectest.Parse(t, `threads:
  - {name: a, steps: [{lock: l, steps: [lock: l]}, get: nothing, recv: nobody, join: b]}
  - {name: b, steps: [join: a]}
  - {name: c, daemon: true, steps: [python: forever]}`)
}

func TestLimits(t *testing.T) {
	nested := func(depth int) string {
		return "threads: [steps: " + strings.Repeat("[{repeat: 1, steps: ", depth-1) + "[io: 0]" + strings.Repeat("}]", depth-1) + "]"
	}
	flat := func(steps int) string { return "threads: [steps: [" + strings.Repeat("io: 0,", steps) + "]]" }
	spectest.Parse(t, nested(spec.MaxNesting))
	spectest.Parse(t, flat(spec.MaxSteps))
	spectest.Parse(t, "cores: 256\nthreads:\n"+strings.Repeat("- steps: [io: 1ms]\n", spec.MaxThreads))
	stateful := "threads: [{count: 1000, steps: [" + strings.Repeat("{sometimes: 1%, steps: [reference: o]},", 50) + "]}"
	spectest.Parse(t, stateful+"]")

	// Each level names the last nine times.
	steps, merges := "threads: [steps: [&a0 {io: 0}", "threads: [&a0 {steps: [io: 0]}"
	for i := range 12 {
		nine := strings.Repeat(fmt.Sprintf("*a%d,", i), 9)
		steps += fmt.Sprintf(", &a%d {repeat: 1, steps: [%s]}", i+1, nine)
		merges += fmt.Sprintf(", &a%d {<<: [%s]}", i+1, nine)
	}
	for text, want := range map[string]string{
		nested(spec.MaxNesting + 1):           "the limit is 16 levels",
		flat(spec.MaxSteps + 1):               "the limit is 20000",
		stateful + ", steps: [reference: o]]": "threads[1].steps[0]: too many sometimes and reference steps",
		steps + "]]":                          "too many steps",
		merges + "]":                          "once aliases are expanded",
		"threads: [steps: &loop [{repeat: 1, steps: *loop}]]":                                                   "nested too deeply",
		"threads: [&loop {<<: *loop}]":                                                                          "nested too deeply",
		"cores: '2" + strings.Repeat(" ", 1024) + "'":                                                           "the limit is 1024 bytes",
		"threads: [steps: [&a {io: '0" + strings.Repeat(" ", 1000) + "'}" + strings.Repeat(", *a", 2000) + "]]": "too much text",
		strings.Repeat("[", 100_000):                                                                            "not valid YAML",
		"signals: [" + strings.Repeat("at: 0,", 1025) + "]":                                                     "the limit is 1024",
	} {
		_, err := spec.Parse([]byte(text))
		wantFault(t, text, err, want)
	}
	_, err := spec.Parse([]byte(clean + strings.Repeat(" ", spec.MaxBytes)))
	wantFault(t, "a long text", err, "the limit is 1048576 bytes")
}

func TestVersionsMapToProfiles(t *testing.T) {
	for want, versions := range map[spec.Profile]string{
		spec.Python27:    "2.4 2.7 2.7.18 3.0 3.1",
		spec.Python37:    "3.2 3.6.15 3.7",
		spec.Python39:    "3.8 3.9 3.9.x",
		spec.Python310:   "3.10 3.10.0",
		spec.Python311:   "3.11",
		spec.Python312:   "3.12.1",
		spec.Python3130:  "3.13.0 3.13.0rc2 3.13b1",
		spec.Python313:   "3.13 3.13.x 3.13.1 3.13.10",
		spec.Python314:   "3.14.0rc1",
		spec.Python315:   "3.15.0a1+",
		spec.Python3130t: "3.13.0t",
		spec.Python313t:  "3.13t 3.13.5t",
		spec.Python314t:  "3.14t",
		spec.Python315t:  "3.15t",
		spec.Jython:      "jython",
		"":               "2 3 2.8 3.99 3.12t 2.7t 1.5 pypy 3.13.1.1",
	} {
		for version := range strings.FieldsSeq(versions) {
			e, err := spec.Parse([]byte("threads: [steps: [io: 0]]\npython: " + version))
			if want == "" {
				wantFault(t, version, err, "unknown version")
			} else if err != nil || e.Profile() != want || e.Python != version {
				t.Errorf("%s: %+v, %v; want %s", version, e, err, want)
			}
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for b.Loop() {
		spectest.Parse(b, clean)
	}
}

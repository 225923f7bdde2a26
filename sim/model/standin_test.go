package model_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func runWithCalls(t *testing.T, program, calls string) (*trace.Trace, error) {
	t.Helper()
	e, err := spec.Parse(fmt.Appendf(nil, "{program: %q, calls: {%s}}", program, calls))
	if err != nil {
		t.Fatal(err)
	}
	var run trace.Trace
	return &run, model.Run(t.Context(), e, model.Options{}, &run)
}

func TestStandInsTakeTheirTimeAndAreShownAsAssumed(t *testing.T) {
	const clock = "\nimport time\nprint(round(time.perf_counter(), 1))"
	for _, c := range []struct{ program, calls, prints, name string }{
		{"import requests\nr = requests.get('u')\nprint(r.status_code, len(r.text))", "", "200 10000\n0.1\n", "requests.get"},
		{"import requests\nrequests.Session().get('u')", "requests.get: [io: 2s]", "2.0\n", "requests.get"},
		{"import numpy as np\nprint(np.dot(1, 2)[0] * 2)", "np.dot: [native: 3s]", "<numpy.multiply(), assumed>\n3.0\n", "numpy.dot"},
		{"from ctypes import *\nc = CDLL('x'); c.f()", "c.f: [{mutex: m, steps: [sleep: 1s]}]", "1.0\n", "c.f"},
		{"import zlib\nzlib.compress(b'')", "zlib.compress: [{sometimes: 100%, steps: [python: 1s]}]", "1.0\n", "zlib.compress"},
		{
			"from db import rows\nrows(each=lambda row: print(row.id))", "db.rows: [{native: 1s, callbacks: 2}]",
			strings.Repeat("<db.rows.argument.id, assumed>\n", 2) + "1.0\n", "db.rows",
		},
		{
			"import asyncio, httpx\nasync def f(): await asyncio.gather(*[httpx.AsyncClient().get('u') for _ in range(9)])\nasyncio.run(f())",
			"", "0.1\n", "httpx.get",
		},
	} {
		run, err := runWithCalls(t, c.program+clock, c.calls)
		if err != nil {
			t.Fatalf("%s: %v", c.program, err)
		}
		first := tracetest.Valid(t, run).Meta.StandIns[0]
		printed := run.Meta.Console.Text(trace.Stdout) + run.Meta.Console.Text(trace.Stderr)
		if printed != c.prints || first.Name != c.name || first.Default != (c.calls == "") || first.Lines[0] < 2 ||
			!tracetest.HasNote(run.Meta, c.name+" was not run") {
			t.Errorf("%s\nprints %q, with %+v", c.program, printed, first)
		}
	}
}

func TestNothingIsGuessedOfAStandIn(t *testing.T) {
	for program, call := range map[string]string{
		"import shop.cart\nshop.cart.total()":                   "shop.cart.total",
		"import shop\nshop.find().save()":                       "shop.find.save",
		"import shop\nif shop.find().price > 3: pass":           "",
		"import shop\nfor item in shop.find(): pass":            "",
		"import requests\nint(requests.get('u').json()['n'])":   "",
		"import requests\n'a' in requests.get('u').text":        "",
		"import shop\nclass Order(shop.Model): pass":            "",
		"import shop\nfrom shop import *":                       "",
		"import numpy\nwhile numpy.zeros(3).any(): pass":        "",
		"import ctypes\nprint(range(ctypes.CDLL('x').count()))": "",
	} {
		_, err := runWithCalls(t, program, "shop.find: [io: 1ms]")
		fault, is := errors.AsType[*spec.Error](err)
		if !is || fault.Line != 2 || fault.Call != call || call == "" && !strings.Contains(fault.Error(), "not known") {
			t.Errorf("%s: %v", program, err)
		}
	}
}

func TestAModuleThatAProgramCanDoWithoutIsMissing(t *testing.T) {
	run, err := runWithCalls(t, "try:\n import uvloop\nexcept ImportError:\n print('none')", "")
	if err != nil || run.Meta.Console.Text(trace.Stdout) != "none\n" {
		t.Error(err, run.Meta.Console)
	}
}

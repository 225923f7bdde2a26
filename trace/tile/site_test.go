package tile

import (
	"slices"
	"testing"

	"gilscope/trace"
	"gilscope/trace/tracetest"
)

func TestRecordedSpansNameTheirSites(t *testing.T) {
	run := tracetest.Written(t, `{"origin": "measured", "cores": 1, "interpreters": [{"protocol": "timed"}, {"protocol": "timed"}],
		"threads": [{"name": "a"}, {"name": "child", "interpreter": 1}, {"name": "b"}],
		"functions": [{"name": "search", "file": "app.py", "dir": "/srv/"}, {"name": "save", "file": "app.py"},
			{"name": "loads", "file": "json.py", "library": true}],
		"stacks": [{"caller": -1, "line": 3}, {"caller": -1, "function": 1, "line": 9}, {"caller": 0, "function": 2, "line": 5}]}
		0s a start
		1s - end finished`)
	const search, save, loads = 0, 1, 2
	events := []trace.Event{
		{Kind: trace.Request}, {Kind: trace.Acquire},
		// With the library that it calls, search has most samples.
		{Kind: trace.Sample, Object: save}, {Kind: trace.Sample, Object: save},
		{Kind: trace.Sample, Object: search}, {Kind: trace.Sample, Object: loads}, {Kind: trace.Sample, Object: search},
		{At: 10, Kind: trace.AtSite, Object: save}, {At: 10, Kind: trace.Release, Detail: uint8(trace.ForIO)},
		{At: 10, Kind: trace.Step, Object: -1, Detail: uint8(trace.IO)},
		// A hold with no sample is not put down to the call that ends it, unless it was cut short.
		{At: 20, Kind: trace.Step, Object: -1}, {At: 20, Kind: trace.Request}, {At: 20, Kind: trace.Acquire},
		{At: 30, Kind: trace.Release, Detail: uint8(trace.ForIO)}, {At: 30, Kind: trace.Request}, {At: 40, Kind: trace.Acquire},
		{At: 50, Kind: trace.AtSite, Object: loads}, {At: 50, Kind: trace.Release, Detail: uint8(trace.ForRequest)},
		{At: 50, Kind: trace.Request}, {At: 60, Kind: trace.End, Thread: trace.NoThread},
	}
	ix := NewIndex()
	ix.Describe(run.Meta)
	if err := ix.Write(append(run.Events[:1:1], events...)); err != nil {
		t.Fatal(err)
	}
	cut, err := ix.Tile(Key{}, []string{"thread:0"})
	if err != nil {
		t.Fatal(err)
	}
	var names, lanes []string
	strip := cut.Lanes[0]
	for _, value := range strip.Spans.Value {
		site := append([]SpanSite{{}}, strip.Sites...)[value]
		names = append(names, site.Frame.Dir+site.Frame.Function+"<"+site.Own.Dir+site.Own.Function)
	}
	if want := []string{"search<search", "save<save", "<", "save<save", "loads<search", "loads<search"}; !slices.Equal(names, want) {
		t.Errorf("the spans are in %q, want %q", names, want)
	}
	for _, lane := range ix.threadLanes() {
		lanes = append(lanes, lane.Name)
	}
	if !slices.Equal(lanes, []string{"a", "b", "child"}) {
		t.Errorf("a process's lanes are apart: %q", lanes)
	}
}

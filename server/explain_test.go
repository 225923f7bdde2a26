package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gilscope/server/wire"
	"gilscope/trace/analysis"
)

func TestSteppingToAMoment(t *testing.T) {
	site := serve(t)
	run := fetch[wire.Run](site, "api/runs", `threads: [{name: w, count: 2, steps: [countdown: 400000]}]`)
	stop := fetch[analysis.Stop](site, run.URL+"/step?t_ns=0&by=handoff&dir=forward", "")
	if stop.At == nil {
		t.Fatal("there is no first hand-off")
	}
	before := fetch[analysis.Moment](site, fmt.Sprint(run.URL, "/moment?t_ns=", *stop.At/2), "")
	after := fetch[analysis.Moment](site, fmt.Sprint(run.URL, "/moment?t_ns=", *stop.At), "")
	gil := before.GILs[0]
	if len(gil.Waiters) != 1 || after.GILs[0].Holder != gil.Waiters[0].Name || !strings.HasPrefix(after.Why.String(), "The GIL passes") {
		t.Errorf("from %+v to %+v", before, after)
	}
	if code := after.Threads[0].Code; !strings.Contains(code, "countdown(400000") {
		t.Errorf("the line of Python is %q", code)
	}
	if earlier := fetch[analysis.Stop](site, fmt.Sprint(run.URL, "/step?by=handoff&dir=back&t_ns=", *stop.At), ""); earlier.At != nil {
		t.Errorf("a hand-off at %d comes before the first", *earlier.At)
	}
	if last := fetch[analysis.Moment](site, run.URL+"/moment?t_ns=9223372036854775807", ""); last.Why.String() != "The program has finished." {
		t.Errorf("long after the end: %+v", last)
	}
	site.refuses(http.StatusBadRequest, "t_ns", run.URL+"/moment?t_ns=-1", "")
	site.refuses(http.StatusBadRequest, "by must", run.URL+"/step?t_ns=0&by=mile&dir=back", "")
	site.refuses(http.StatusBadRequest, "dir must", run.URL+"/step?t_ns=0&by=tick", "")
}

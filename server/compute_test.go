package server

import (
	"net/http"
	"runtime"
	"sync"
	"testing"
	"time"

	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim/predict/remedy"
)

// takeEveryTurn stands for visitors whose requests compute until give is called.
func takeEveryTurn(site *site) (give func()) {
	var begun, ended sync.WaitGroup
	given := make(chan struct{})
	for range runtime.GOMAXPROCS(0) {
		begun.Add(1)
		ended.Go(func() {
			_ = site.runs.Do(site.Context(), runs.Visitor, 0, func(*runs.Slot) error {
				begun.Done()
				<-given
				return nil
			})
		})
	}
	begun.Wait()
	return sync.OnceFunc(func() {
		close(given)
		ended.Wait()
	})
}

func TestVisitorsTakeTurnsAndThePresenterGoesFirst(t *testing.T) {
	site := serve(t, shared)
	run := fetch[wire.Run](site, "api/runs", countdown).URL
	requests := map[string]string{
		"api/parse": countdown, "api/python": countdown, "api/runs": countdown, "api/traces": countdownFile(t),
		"api/link": fetch[wire.Parsed](site, "api/parse", countdown).Fragment, "api/yaml": `{"experiment": ` + countdown + `}`,
	}
	for _, part := range []string{
		"", "/layout", "/tiles/20/0?lanes=gil:0", "/baseline", "/moment?t_ns=5", "/step?t_ns=5&by=event&dir=forward",
		"/diagnosis", "/summary", "/what-if", "/export/svg", "/export/html", "/export/csv",
	} {
		requests[run+part] = ""
	}

	give := takeEveryTurn(site)
	var visitors sync.WaitGroup
	defer visitors.Wait()
	defer give()
	answered := make(chan string, len(requests))
	for path, body := range requests {
		visitors.Go(func() {
			if answer := site.ask(path, body); answer.status == http.StatusInternalServerError {
				t.Errorf("%s: %s", path, answer.body)
			}
			answered <- path
		})
	}
	// A visitor who is a little late only makes the test weaker.
	time.Sleep(100 * time.Millisecond)
	if len(answered) > 0 {
		t.Errorf("%s was answered with no slot", <-answered)
	}
	for path, body := range requests {
		answer := site.ask(path, body, "Authorization", "Bearer "+secret)
		if answer.status != http.StatusOK {
			t.Errorf("%s: the presenter got %d %.300s", path, answer.status, answer.body)
		}
	}
	site.dial("ws", `{`+asPresenter+`, "run": `+countdown+`}`).await("done")
}

func TestWhatIfTrialsTakeTurns(t *testing.T) {
	const convoy = `{"duration": "300ms", "threads": [{"name": "hog", "steps": [{"python": "forever"}]},
		{"name": "server", "steps": [{"repeat": "forever", "steps": [{"io": "50us"}, {"python": "10us"}]}]}]}`
	site := serve(t, shared)
	path := fetch[wire.Run](site, "api/runs", convoy).URL + "/what-if"
	if advice := fetch[remedy.Advice](site, path, ""); advice.For != "server" || advice.Fixes[0].ID != "process=hog" {
		t.Errorf("the advice is for %q, and begins with %+v", advice.For, advice.Fixes[0].Title)
	}

	// The run has now been derived, so the advice for a thread by name needs nothing but trials.
	give := takeEveryTurn(site)
	defer give()
	answered := make(chan int)
	go func() { answered <- site.ask(path+"?for=server", "").status }()
	select {
	case <-answered:
		t.Fatal("the trials ran with no slot")
	case <-time.After(500 * time.Millisecond): // On a slow machine the test is only weaker.
	}
	give()
	if <-answered != http.StatusOK {
		t.Error("the trials failed once they had slots")
	}
}

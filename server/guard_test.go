package server

import (
	"context"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"

	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/spec"
	"gilscope/trace"
)

func TestOnlyKnownHostsAreServed(t *testing.T) {
	private, public := serve(t), serve(t, shared)
	for host, want := range map[string][2]bool{
		"localhost:9999":       {true, true},
		"LOCALHOST.":           {true, true},
		"[::1]:8080":           {true, true},
		"192.0.2.7:8080":       {false, true},
		"lectures.test":        {false, true},
		"other.test:8080":      {false, false},
		"localhost.other.test": {false, false},
	} {
		for i, site := range []*site{private, public} {
			for _, path := range []string{"", "api/about"} {
				if status := site.ask(path, "", "Host", host).status; status == http.StatusOK != want[i] {
					t.Errorf("%s/%s on server %d: %d", host, path, i, status)
				}
			}
			if status := site.ask("healthz", "", "Host", host).status; status != http.StatusOK {
				t.Errorf("%s/healthz: %d", host, status)
			}
		}
	}
}

func TestOtherPagesCanNeitherReadNorRun(t *testing.T) {
	site := serve(t)
	for _, header := range [][]string{
		{"Origin", "https://other.test"},
		{"Origin", "http://127.0.0.1:1"},
		{"Origin", "null"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site"},
	} {
		site.refuses(http.StatusForbidden, "origin", "api/runs", countdown, header...)
		site.refuses(http.StatusForbidden, "origin", "api/about", "", header...)
		if _, status := site.tryDial("ws", header...); status != http.StatusForbidden {
			t.Errorf("%v: the socket got %d", header, status)
		}
		// A course page may link to the page, or frame it.
		if status := site.ask("", "", header...).status; status != http.StatusOK {
			t.Errorf("%v: the page got %d", header, status)
		}
	}
	fetch[wire.Run](site, "api/runs", countdown, "Origin", strings.TrimSuffix(site.url, "/"), "Sec-Fetch-Site", "same-origin")
	fetch[wire.About](serve(t, shared), "api/about", "", "Origin", "https://lectures.test")
}

// withRealEngine adds an engine that runs until it is stopped, and counts its runs.
func withRealEngine(started *atomic.Int32) func(*Config) {
	return func(c *Config) {
		c.Engines = append(c.Engines, sim.Engine{Name: "real", Real: func(ctx context.Context, _ *spec.Experiment, sink trace.Sink) error {
			started.Add(1)
			sink.Describe(&trace.Meta{Origin: trace.Measured})
			<-ctx.Done()
			return ctx.Err()
		}})
	}
}

const realRun = `"engine": "real", "run": ` + countdown

func TestOnlyThePresenterStartsRealEnginesOnASharedServer(t *testing.T) {
	var started atomic.Int32
	public, private := serve(t, shared, withRealEngine(&started)), serve(t, withRealEngine(&started))
	public.dial("ws", "{"+realRun+"}").awaitError(wire.Forbidden, "presenter")
	public.dial("ws", `{"secret": "a guess", `+realRun+"}").awaitError(wire.Forbidden, "presenter")
	public.dial("ws", `{"sweep": {"experiment": `+countdown+`}, "engine": "real"}`).awaitError(wire.BadInput, "only the model")
	public.refuses(http.StatusForbidden, "presenter", "api/runs?engine=REAL", countdown)
	private.refuses(http.StatusForbidden, "presenter", "api/runs?engine=real", countdown, "X-Forwarded-For", "192.0.2.7")
	// A page that reconnects after a restart starts nothing.
	private.dial("ws", resuming(realRun, message{Header: wire.Header{Cursor: "gone 0 0 0 0"}})).awaitError(wire.NotFound, "does not hold")
	if started.Load() != 0 {
		t.Fatal("a real engine was started")
	}
	public.dial("ws", `{"secret": "`+secret+`", `+realRun+"}").await("run")
	private.dial("ws", "{"+realRun+"}").await("run")
}

func TestRealRunsGoOneAtATime(t *testing.T) {
	var started atomic.Int32
	site := serve(t, withRealEngine(&started))
	first := site.dial("ws", "{"+realRun+"}")
	begun := first.await("run")
	first.vanish()
	site.dial("ws", "{"+realRun+"}").awaitError(wire.Busy, "one at a time")

	back := site.dial("ws", resuming(realRun, begun))
	if back.await("run").Run.ID != begun.Run.ID || started.Load() != 1 {
		t.Errorf("a dropped connection lost its run; %d were started", started.Load())
	}
}

func TestVisitorsRealRunGivesWayToThePresenters(t *testing.T) {
	site := serve(t, withRealEngine(new(atomic.Int32)))
	visitor := site.dial("ws", "{"+realRun+"}")
	visitor.await("run")
	site.dial("ws", "{"+asPresenter+", "+realRun+"}").await("run")
	visitor.awaitError(wire.Busy, "one at a time")
}

func TestVisitorsRealRunsAreLimited(t *testing.T) {
	var started atomic.Int32
	site := serve(t, withRealEngine(&started))
	const keep = `[{allocate: 3000, fate: kept}]`
	for _, thread := range []string{
		`{count: 513, steps: [io: 1ms]}`,
		`{count: 513, process: true, steps: [io: 1ms]}`,
		`{count: 2, steps: [{allocate: 3000000, fate: kept}]}`,
		`{steps: [{repeat: forever, steps: ` + keep + `}]}`,
		`{steps: [{repeat: 50, steps: [{tasks: 50, steps: ` + keep + `}]}]}`,
		`{steps: [{native: 1s, callbacks: 2000, steps: ` + keep + `}]}`,
	} {
		experiment := "{duration: 1s, threads: [" + thread + "]}"
		site.refuses(http.StatusRequestEntityTooLarge, "presenter's address", "api/runs?engine=real", experiment)
	}
	if started.Load() != 0 {
		t.Error("a real engine was started")
	}
	const large = `"engine": "real", "run": "threads: [{count: 513, steps: [io: 1ms]}]"`
	site.dial("ws", "{"+asPresenter+", "+large+"}").await("run")

	for _, l := range lesson.All() {
		for _, variant := range l.Variants {
			if !smallEnoughForReal(variant.Experiment) {
				t.Errorf("%s/%s cannot be run for real without the secret", l.ID, variant.ID)
			}
		}
	}
}

func TestReplacedRealRunMakesWay(t *testing.T) {
	var started atomic.Int32
	socket := serve(t, withRealEngine(&started)).dial("ws", "{"+realRun+"}")
	first := socket.await("run")
	socket.send("{" + realRun + "}")
	if socket.await("run").Run.ID == first.Run.ID {
		t.Error("a measurement was answered from the cache")
	}
}

func TestRecordingIsShownOnlyToThePresenter(t *testing.T) {
	site := serve(t, shared)
	if _, err := site.Show("app.gil", "", sim.Job{File: strings.NewReader(countdownFile(t))}); err != nil {
		t.Fatal(err)
	}
	if about := fetch[wire.About](site, "api/about", ""); about.Presenter || about.Input != nil || !about.Shared {
		t.Errorf("a follower on loopback is told %+v", about)
	}
	about := fetch[wire.About](site, "api/about", "", "Authorization", "Bearer "+secret)
	if !about.Presenter || about.Input.Name != "app.gil" {
		t.Fatalf("the presenter is told %+v", about)
	}
	// Passing the id on shares it.
	site.dial("ws", `{"view": {}, "open": "`+about.Input.Run+`"}`).await("done")
}

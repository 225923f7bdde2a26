// Package server serves the page, its HTTP API and its websockets. What they
// say is in package wire.
package server

import (
	"context"
	"log/slog"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"gilscope/server/room"
	"gilscope/server/runs"
	"gilscope/server/traffic"
	"gilscope/server/wire"
	"gilscope/sim"
)

// Config describes a server.
type Config struct {
	Version string
	// Build must differ between programs that might simulate differently. It keeps
	// browsers from using the cached tiles of another.
	Build string
	// PublicURL is where others reach the server, and ends in a slash. Without one there are no rooms.
	PublicURL *url.URL
	// SiteURL is where the static site is published, if links should lead there.
	SiteURL *url.URL
	// Hosts are further names by which the server may be called.
	Hosts []string
	// Exposed is true if other machines are meant to reach the server.
	Exposed bool
	// Secret marks the presenter. Without one, everybody is a visitor.
	Secret  string
	Engines sim.Engines
	Limits  Limits
	Log     *slog.Logger
}

// Limits bound what clients can take.
type Limits struct {
	Runs  runs.Limits
	Rooms room.Limits
	// TrafficBytes is for connections, and what is on its way in or out of them.
	TrafficBytes int64
	Sockets      int64
	Sweeps       int64
	// UploadBytes limits a trace file as it is sent. VisitorBytes limits a visitor's
	// once it is expanded.
	UploadBytes, VisitorBytes int64
	// ExportRecords keeps a file that a browser must hold to about half a gigabyte.
	ExportRecords int64
	// Messages limits what one socket may send in a second.
	Messages int
	// IdleTimeout is how long a client may neither read nor answer.
	IdleTimeout time.Duration
}

// DefaultMemory suits a lecture hall on a laptop.
const DefaultMemory = 1536 << 20

// LimitsWithin returns the limits of a process that may take so many bytes. A
// sixth is left for the program itself, small work and garbage.
func LimitsWithin(memory int64) Limits {
	forRuns, connections := memory*2/3, memory/6
	// Idle sockets are never dropped, so they must leave room for requests.
	sockets := min(4096, connections*3/4/traffic.ConnBytes)
	return Limits{
		Runs: runs.Limits{
			Run:     runs.Budget{Budget: sim.Budget{Time: time.Minute, Steps: 500_000_000}, Bytes: forRuns / 2},
			Bytes:   forRuns,
			Running: 512,
			Grace:   10 * time.Second,
		},
		Rooms:         room.Limits{Rooms: 256, Voters: 10_000, SceneBytes: 256 << 10, Idle: 3 * time.Hour},
		TrafficBytes:  connections,
		Sockets:       sockets,
		Sweeps:        512,
		UploadBytes:   4 << 30,
		VisitorBytes:  256 << 20,
		ExportRecords: 5_000_000,
		Messages:      200,
		IdleTimeout:   time.Minute,
	}
}

// A Server answers once Serve is called.
type Server struct {
	config Config
	// local is true if the only client is in this process.
	local   bool
	runs    *runs.Cache
	traffic *traffic.Pool
	rooms   *room.Hub
	host    hostLoad
	lessons sync.Map // of *memo[lesson.Lesson], by id
	input   atomic.Pointer[wire.Input]
	// recorded is when the input was recorded, or zero if its source may not be shown.
	recorded time.Time

	sockets, sweeps quota
	// Each of these holds much memory, so a class that asks at once must wait rather than be refused.
	exports, whatIfs, schedules, positions semaphore
	realRuns                               *realRunLock

	// closing is done once Close has been called.
	closing context.Context
	close   context.CancelFunc
	work    sync.WaitGroup
}

// New returns a server.
func New(config Config) *Server {
	s := &Server{
		config:    config,
		runs:      runs.NewCache(config.Limits.Runs, config.Build),
		traffic:   traffic.NewPool(config.Limits.TrafficBytes),
		rooms:     room.NewHub(config.Limits.Rooms),
		sockets:   quota{limit: config.Limits.Sockets, of: "server.sockets"},
		sweeps:    quota{limit: config.Limits.Sweeps, of: "server.sweeps"},
		exports:   newSemaphore(2),
		whatIfs:   newSemaphore(1),
		schedules: newSemaphore(programsWithin(config.Limits.Runs.Bytes * 3 / 8)),
		positions: newSemaphore(programsWithin(config.Limits.Runs.Bytes / 8)),
		realRuns:  newRealRunLock(),
	}
	s.closing, s.close = context.WithCancel(context.Background())
	return s
}

// Close says goodbye to every socket and stops every run.
func (s *Server) Close() {
	s.close()
	s.sockets.drain()
	s.runs.Close()
	s.rooms.Close()
	s.work.Wait()
}

// Show makes the page open on a job, for as long as the server runs. If the job is a file, its
// stamp may say which file and which version of it, so that its links outlast a restart.
func (s *Server) Show(name, stamp string, job sim.Job) (*runs.Run, error) {
	if stamp != "" && s.config.Secret != "" {
		job.Key = s.config.Secret + " " + stamp
	}
	hold, err := s.runs.Open(job, runs.Presenter)
	if err != nil {
		return nil, err
	}
	input := &wire.Input{Name: name, Experiment: job.Experiment, Text: job.Text}
	if !job.Simulated() {
		input = &wire.Input{Name: name, Run: hold.ID}
	}
	s.input.Store(input)
	return hold.Run, nil
}

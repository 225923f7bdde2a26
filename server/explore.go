package server

import (
	"context"
	"errors"
	"net/http"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"time"

	"gilscope/internal/panics"
	"gilscope/server/runs"
	"gilscope/server/wire"
	"gilscope/sim"
	"gilscope/sim/challenge"
	"gilscope/sim/explore"
	"gilscope/sim/spec"
)

const (
	maxVersions = 8
	// searchBytes is what a search is given at first. It says when it needs more.
	searchBytes = 1 << 20
	// reportEvery is how often a client hears of a search's progress.
	reportEvery = 100 * time.Millisecond
)

// showPosition says where a program stands after its schedule, and which moves are open.
func (s *Server) showPosition(w http.ResponseWriter, r *http.Request) error {
	experiment, err := parseBody(s, w, r, programIn)
	if err != nil {
		return err
	}
	var played *challenge.Challenge
	if id := r.URL.Query().Get("challenge"); id != "" {
		if played, err = findChallenge(id); err != nil {
			return err
		}
	}
	ctx, stop := s.withinTime(r.Context())
	defer stop()
	position, err := explore.At(ctx, experiment, s.exploreOptions(s.rank(r, ""), s.positions))
	if err != nil {
		return err
	}
	standing := wire.Standing{Position: position}
	if played != nil && position.Outcome != nil {
		standing.Ruling = new(played.JudgeBreak(experiment, position.Outcome))
	}
	return replyJSON(w, standing)
}

func programIn(text []byte) (*spec.Experiment, error) {
	experiment, err := experimentIn(text)
	if err == nil && experiment.Program == "" {
		return nil, wire.NewProblem(wire.BadInput, "server.explores_programs")
	}
	return experiment, err
}

// withinTime gives a search as long as a run may take.
func (s *Server) withinTime(ctx context.Context) (context.Context, context.CancelFunc) {
	limit := s.config.Limits.Runs.Run.Time
	if limit == 0 {
		return context.WithCancel(ctx)
	}
	return context.WithTimeoutCause(ctx, limit, wire.NewProblem(wire.TooLarge, "server.search_too_long", limit))
}

// programsWithin is how many programs may follow a schedule at once. One for each of many cores would fill the memory.
func programsWithin(bytes int64) int {
	return max(min(runtime.GOMAXPROCS(0), int(bytes/explore.MaxMemory)), 1)
}

// exploreOptions charges all the work to one account. A program takes its memory only while it is
// among the few that the gate lets through, so a class that asks at once waits, and is not refused.
func (s *Server) exploreOptions(rank runs.Rank, gate semaphore) explore.Options {
	account := s.runs.Account(rank)
	return explore.Options{Workers: cap(gate[rank]), Do: func(ctx context.Context, work func(yield func() error) error) error {
		return gate.pass(ctx, rank, func() error {
			return s.runs.Reserve(ctx, rank, explore.MaxMemory, func(ctx context.Context) error {
				return account.Do(ctx, func(slot *runs.Slot) error { return work(slot.Yield) })
			})
		})
	}}
}

// explore runs a request's searches side by side. They never wait for the client, which gets only the latest of each.
func (s *Server) explore(ctx context.Context, p *peer, request *wire.Request, rank runs.Rank) error {
	if request.Engine != "" && request.Engine != sim.Model {
		return wire.NewProblem(wire.BadInput, "server.explores_programs")
	}
	plan, err := parsing(ctx, s, rank, request.Explore.Experiment, func([]byte) (*explorePlan, error) {
		return planSearches(request.Explore)
	})
	if err == nil {
		err = p.send(wire.Exploring{Searches: plan.searches})
	}
	if err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	news := &searchNews{unsent: map[int]wire.Explored{}}
	reports := make([]*explore.Report, len(plan.searches))
	over := make(chan error, 1)
	go func() {
		over <- panics.Catch(func() error { return s.search(ctx, plan.searches, rank, news, reports) })
	}()
	ticker := time.NewTicker(reportEvery)
	defer ticker.Stop()
	for running := true; running; {
		select {
		case <-ticker.C:
		case err = <-over:
			running = false
		}
		for _, explored := range news.take() {
			if ctx.Err() == nil && p.send(explored) != nil {
				stop()
			}
		}
	}
	if err != nil || ctx.Err() != nil {
		return err
	}
	var done wire.ExploreDone
	if plan.trials != nil && !slices.Contains(reports, nil) {
		done.Ruling = new(challenge.JudgeMend(plan.trials, reports))
	}
	return p.send(done)
}

// search fills in the report of each search that comes to its end.
func (s *Server) search(ctx context.Context, searches []wire.Search, rank runs.Rank, news *searchNews, reports []*explore.Report) error {
	if rank == runs.Visitor {
		if err := s.sweeps.take(); err != nil {
			return err
		}
		defer s.sweeps.give()
	}
	ctx, stop := s.withinTime(ctx)
	defer stop()
	options := s.exploreOptions(rank, s.schedules)
	var all sync.WaitGroup
	for i, search := range searches {
		all.Go(func() {
			latest := wire.Explored{Index: i}
			err := s.runs.ReserveMore(ctx, rank, searchBytes, func(ctx context.Context, resize func(int64)) error {
				err := panics.Catch(func() (err error) {
					reports[i], err = explore.Run(ctx, search.Experiment, options, func(report *explore.Report) {
						resize(searchBytes + report.Bytes)
						latest.Report, latest.Spent = report, report.Spent
						news.put(latest)
					})
					return err
				})
				if err != nil && errors.Is(err, ctx.Err()) {
					return context.Cause(ctx)
				}
				return err
			})
			latest.Done = true
			if err == nil {
				latest.Report, latest.Spent = reports[i], reports[i].Spent
			} else {
				latest.Problem = new(s.problem(err))
			}
			news.put(latest)
		})
	}
	all.Wait()
	return nil
}

// searchNews holds what a client has yet to hear of each search.
type searchNews struct {
	mu     sync.Mutex
	unsent map[int]wire.Explored
}

func (n *searchNews) put(explored wire.Explored) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.unsent[explored.Index] = explored
}

func (n *searchNews) take() map[int]wire.Explored {
	n.mu.Lock()
	defer n.mu.Unlock()
	taken := n.unsent
	n.unsent = map[int]wire.Explored{}
	return taken
}

// An explorePlan has a trial for each search, if they are to confirm a mend.
type explorePlan struct {
	searches []wire.Search
	trials   []challenge.Trial
}

func planSearches(request *wire.ExploreRequest) (*explorePlan, error) {
	experiment, err := programIn(request.Experiment)
	switch {
	case err != nil:
		return nil, err
	case len(request.Versions) > maxVersions:
		return nil, wire.NewProblem(wire.TooLarge, "server.many_versions", maxVersions)
	case request.Challenge != "":
		return planTrials(request.Challenge, string(experiment.Program))
	}
	versions := request.Versions
	if len(versions) == 0 {
		versions = []string{experiment.Python}
	}
	plan := new(explorePlan)
	for _, version := range versions {
		varied, err := experiment.With("schedule=", "python="+strconv.Quote(version))
		if err != nil {
			return nil, err
		}
		plan.searches = append(plan.searches, wire.Search{Experiment: varied})
	}
	return plan, nil
}

func planTrials(id, program string) (*explorePlan, error) {
	played, err := findChallenge(id)
	if err != nil {
		return nil, err
	}
	trials, err := played.Trials(program)
	if err != nil {
		return nil, sim.InputError{Err: err}
	}
	plan := &explorePlan{trials: trials}
	for _, trial := range trials {
		plan.searches = append(plan.searches, wire.Search{Experiment: trial.Experiment, Unseen: trial.Unseen})
	}
	return plan, nil
}

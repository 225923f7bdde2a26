package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"

	"gilscope/server/runs"
	"gilscope/sim"
	"gilscope/sim/predict/derive"
	"gilscope/sim/predict/remedy"
	"gilscope/sim/template"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

func listTemplates(w http.ResponseWriter, _ *http.Request) error { return replyJSON(w, template.All()) }

// whatIfBytes is about what the trials of a large recording take.
const whatIfBytes = 32 << 20

// A study is a run that has been read for advice.
type study struct {
	*remedy.Subject
	advice sync.Map // of *remedy.Advice, by thread
}

// whatIf lists the fixes for a run or a range of it, once the run is over.
func (s *Server) whatIf(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	if _, err := run.Wait(r.Context()); err != nil {
		return err
	}
	from, to, _, err := rangeReached(r, run)
	if err != nil {
		return err
	}
	known := new(memo[study])
	if from == 0 && to == 0 {
		known = memoOf[study](run)
	}
	rank, thread := s.rank(r, ""), strings.ToLower(r.URL.Query().Get("for"))
	var advice *remedy.Advice
	err = s.whatIfs.pass(r.Context(), rank, func() error {
		return s.runs.Reserve(r.Context(), rank, whatIfBytes, func(ctx context.Context) error {
			account := s.runs.Account(rank)
			found, err := known.get(rank, func() (*study, error) { return studyRange(ctx, account, run, from, to) })
			if err == nil {
				advice, err = found.advise(ctx, account, thread)
			}
			return err
		})
	})
	if errors.Is(err, remedy.ErrNoThread) {
		return sim.InputError{Err: err}
	}
	if err != nil {
		return err
	}
	return replyJSON(w, advice)
}

func studyRange(ctx context.Context, account *runs.Account, run *runs.Run, from, to trace.Time) (*study, error) {
	found, observer := new(study), derive.NewRangeObserver(from, to)
	err := account.Do(ctx, func(slot *runs.Slot) error {
		judged, err := diagnosis.Examine(ctx, replayIn(slot, run), from, to)
		if err == nil {
			err = run.Replay(slot.Pace(observer))
		}
		if err == nil {
			found.Subject, err = remedy.Study(ctx, slot.Simulate, judged, observer, nil)
		}
		return err
	})
	return found, err
}

func (s *study) advise(ctx context.Context, account *runs.Account, thread string) (*remedy.Advice, error) {
	if known, found := s.advice.Load(thread); found {
		return known.(*remedy.Advice), nil
	}
	advice, err := s.Advise(ctx, account.Simulate, thread)
	if err == nil {
		s.advice.Store(thread, advice)
	}
	return advice, err
}

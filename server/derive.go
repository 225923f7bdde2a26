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
)

func listTemplates(w http.ResponseWriter, _ *http.Request) error { return replyJSON(w, template.All()) }

// whatIfBytes is about what the trials of a large recording take.
const whatIfBytes = 32 << 20

// A derivation is a run as an experiment, or the reason why there is none.
type derivation struct {
	derived *derive.Derived
	refusal error
	advice  sync.Map // of *remedy.Advice, by thread
}

// whatIf ranks the fixes for a run, once that is over.
func (s *Server) whatIf(w http.ResponseWriter, r *http.Request, run *runs.Run) error {
	if _, err := run.Wait(r.Context()); err != nil {
		return err
	}
	rank, thread := s.rank(r, ""), strings.ToLower(r.URL.Query().Get("for"))
	var advice *remedy.Advice
	err := s.whatIfs.pass(r.Context(), rank, func() error {
		return s.runs.Reserve(r.Context(), rank, whatIfBytes, func(ctx context.Context) error {
			account := s.runs.Account(rank)
			d, err := memoOf[derivation](run).get(rank, func() (*derivation, error) { return deriveFrom(ctx, account, run) })
			if err == nil {
				advice, err = d.advise(ctx, account, thread)
			}
			return err
		})
	})
	if errors.As(err, new(derive.Refusal)) || errors.Is(err, remedy.ErrNoThread) {
		return sim.InputError{Err: err}
	}
	if err != nil {
		return err
	}
	return replyJSON(w, advice)
}

func deriveFrom(ctx context.Context, account *runs.Account, run *runs.Run) (*derivation, error) {
	d, observer := new(derivation), derive.NewObserver()
	err := account.Do(ctx, func(slot *runs.Slot) (err error) {
		err = run.Replay(slot.Pace(observer))
		if err == nil {
			d.derived, err = observer.Derive(ctx, slot.Simulate, nil)
		}
		return err
	})
	if errors.As(err, new(derive.Refusal)) {
		d.refusal, err = err, nil
	}
	return d, err
}

func (d *derivation) advise(ctx context.Context, account *runs.Account, thread string) (*remedy.Advice, error) {
	if d.refusal != nil {
		return nil, d.refusal
	}
	if known, found := d.advice.Load(thread); found {
		return known.(*remedy.Advice), nil
	}
	advice, err := remedy.Advise(ctx, account.Simulate, d.derived, thread)
	if err == nil {
		d.advice.Store(thread, advice)
	}
	return advice, err
}

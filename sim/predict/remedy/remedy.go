// Package remedy says what to try for a diagnosis.
//
// The verdict chooses the fixes, and their order (fixes.go). A fix gets a number only
// where such numbers have been shown to hold (gain.go). Where the model can play a
// fix, it also gets the derived experiment with that change (variant.go).
package remedy

import (
	"context"
	"errors"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

// Advice is the fixes for a trace and, unless it was refused, the experiment that was derived from it.
type Advice struct {
	Experiment *spec.Experiment `json:"experiment,omitempty"`
	// YAML is the experiment with comments.
	YAML  string        `json:"yaml,omitempty"`
	Match *derive.Match `json:"match,omitempty"`
	// Verdict says how well the experiment matches, or why there is none.
	Verdict words.Message   `json:"verdict"`
	Notes   []words.Message `json:"notes"`
	// For names the threads that the Fixes are to help, if any need help. The fix to try first comes first.
	For   string `json:"for"`
	Fixes []Fix  `json:"fixes"`
}

// A Fix is one change to the program.
type Fix struct {
	// ID is its kind, and perhaps "=" and what it applies to, such as "interval=1ms".
	ID    string          `json:"id"`
	Cause diagnosis.Cause `json:"cause"`
	Title words.Message   `json:"title"`
	// Site is the line of the program's own that it is about, if the trace shows one.
	Site *trace.Frame `json:"site,omitempty"`
	// Change says what to do. Code shows it, if one line can.
	Change words.Message `json:"change"`
	Code   string        `json:"code"`
	// Experiment is the derived one with this fix, if the model can play it.
	Experiment *spec.Experiment `json:"experiment,omitempty"`
	// Effects is empty if the fix has no number. Otherwise it begins with the threads that the advice is for.
	Effects []Effect `json:"effects"`
	// Times is the gain, or empty. Gain puts it into words or, with no number, says what was recorded.
	Times string        `json:"times"`
	Gain  words.Message `json:"gain"`
}

// ErrNoThread is wrapped by the error for a thread that the trace lacks.
var ErrNoThread = words.Error("remedy.no_thread")

// A Subject is a trace that has been read.
type Subject struct {
	Diagnosis *diagnosis.Diagnosis
	// Derived is nil if there is a Refusal.
	Derived *derive.Derived
	Refusal error
}

// Study derives the experiment for a diagnosis, from an observer of the same range.
func Study(ctx context.Context, simulate derive.Model, d *diagnosis.Diagnosis, o *derive.Observer,
	costs map[string]spec.Duration,
) (*Subject, error) {
	derived, err := o.Derive(ctx, simulate, costs)
	if errors.As(err, new(derive.Refusal)) {
		return &Subject{Diagnosis: d, Refusal: err}, nil
	}
	return &Subject{Diagnosis: d, Derived: derived}, err
}

// Advise lists the fixes for the threads of that name or, with none, for the verdict's victims.
func (s *Subject) Advise(ctx context.Context, simulate derive.Model, name string) (*Advice, error) {
	advice := &Advice{Notes: []words.Message{}, Fixes: []Fix{}}
	if d := s.Derived; d == nil {
		advice.Verdict = words.Plain(s.Refusal)
	} else {
		text, err := d.YAML()
		if err != nil {
			return nil, err
		}
		advice.Experiment, advice.YAML, advice.Match, advice.Verdict = d.Experiment, string(text), &d.Match, d.Match.Verdict()
		advice.Notes = append(advice.Notes, d.Notes...)
	}
	verdict := s.Diagnosis.Verdict
	conclusions := append([]diagnosis.Conclusion{verdict.Conclusion}, verdict.Also...)
	// Polling is pure waste, and it slows the very tasks that fill a pool.
	polling := slices.IndexFunc(conclusions, func(c diagnosis.Conclusion) bool {
		return c.Cause == diagnosis.Contention && polls(c.Basis.Holders)
	})
	if polling > 0 {
		conclusions[0], conclusions[polling] = conclusions[polling], conclusions[0]
	}
	if verdict.Victims != nil {
		advice.For = verdict.Victims.Name
	}
	if name != "" {
		load, err := s.find(name)
		if err != nil {
			return nil, err
		}
		advice.For, conclusions = load.Name, asFeltBy(load, conclusions)
	}
	// If other programs took the cores, the program itself can mend only the lesser causes, so they get all their fixes.
	outside := verdict.Cause == diagnosis.Cores && s.Diagnosis.Setting.SharesCores
	for i, c := range conclusions {
		for _, p := range propose(s, c) {
			if slices.ContainsFunc(advice.Fixes, func(f Fix) bool { return f.ID == p.ID }) {
				continue
			}
			helps, err := s.estimate(ctx, simulate, &p, i == 0)
			if err != nil {
				return nil, err
			}
			if helps {
				advice.Fixes = append(advice.Fixes, p.Fix)
			}
			if helps && i > 0 && !outside {
				break // a lesser cause gets only its first fix
			}
		}
	}
	if i := slices.IndexFunc(advice.Fixes, func(f Fix) bool { return f.ID == "cores" }); outside && i >= 0 {
		last := advice.Fixes[i] // its owner may have no say over the other programs
		advice.Fixes = append(slices.Delete(advice.Fixes, i, i+1), last)
	}
	return advice, nil
}

// find knows threads by their names in the trace, and by those in the experiment.
func (s *Subject) find(name string) (diagnosis.Load, error) {
	var names []string
	for _, load := range s.Diagnosis.Setting.Loads {
		known := []string{load.Name, load.Group}
		for _, i := range s.rolesOf(load) {
			known = append(known, s.Derived.Roles[i].Name)
		}
		if slices.ContainsFunc(known, func(own string) bool { return strings.EqualFold(own, name) }) {
			return load, nil
		}
		names = append(names, load.Name)
	}
	return diagnosis.Load{}, words.Error("remedy.no_thread_called", ErrNoThread, name, strings.Join(names, ", "))
}

// rolesOf lists the entries of the experiment's threads that stand for a load.
func (s *Subject) rolesOf(load diagnosis.Load) (roles []int) {
	if s.Derived == nil {
		return nil
	}
	for i, role := range s.Derived.Roles {
		if role.Thread == load.Name {
			return []int{i}
		}
		if role.Group == load.Group {
			roles = append(roles, i)
		}
	}
	return roles
}

// asFeltBy keeps the conclusions that cost some threads time, and makes those threads the victims.
func asFeltBy(load diagnosis.Load, all []diagnosis.Conclusion) (felt []diagnosis.Conclusion) {
	for _, c := range all {
		switch {
		case c.Basis == nil || c.Cause == diagnosis.Deadlock || c.Basis.Victims.Group == load.Group:
			felt = append(felt, c)
		case load.Lost[c.Cause] > (noticeable-1)*load.Time:
			c.Basis = new(*c.Basis)
			c.Basis.Victims = load
			felt = append(felt, c)
		}
	}
	return felt
}

package remedy

import (
	"context"
	"math"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/predict/derive"
	"gilscope/trace/diagnosis"
)

// Measure is the figure by which threads are judged.
type Measure string

// The measures.
const (
	// Rate is jobs a second.
	Rate Measure = "rate"
	// Work is for threads that never rest, and so have no jobs to count. What was recorded is 1.
	Work Measure = "work"
)

// An Effect is what a fix is expected to do to some like threads. Before was recorded.
type Effect struct {
	Thread  string  `json:"thread"`
	Measure Measure `json:"measure"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	Gain    float64 `json:"gain"`
}

const (
	// noticeable is the least gain that is not put down to chance.
	noticeable = 1.05
	// fewJobs, for each thread, make no rate.
	fewJobs = 5
)

// withoutWaiting is the gain of victims that always have work, if they spend so much less time.
// It is zero for others, whose rate is not theirs to set. They can run only as much as the GIL and the cores allow.
func (p *proposer) withoutWaiting(saved float64) float64 {
	l := p.Victims
	if !isSaturated(l, 1) && l.TakesWork || saved <= 0 {
		return 0
	}
	needed := l.Span - saved/float64(l.Threads)
	// Near either limit a new queue forms, of which the recording says nothing.
	if l.Held > needed/2 || l.Split.Running > needed*float64(p.setting.Cores)/2 {
		return 0
	}
	return l.Span / needed
}

// estimate gives a proposal its experiment and, if it may have one, its number. A fix is no help if a replay that matches says so.
func (s *Subject) estimate(ctx context.Context, simulate derive.Model, p *proposal, numbered bool) (helps bool, err error) {
	victims, gain := p.basis.Victims, p.bound
	p.Experiment = s.Variant(p.ID)
	roles := s.rolesOf(victims)
	if p.byReplay && p.Experiment != nil && s.Derived.Match.Good && len(roles) == 1 && setsOwnRate(s.Derived.Roles[roles[0]], victims) {
		after, err := derive.Replay(ctx, simulate, p.Experiment)
		if err != nil {
			return false, err
		}
		recorded := s.Derived.Match.Threads[roles[0]]
		replayed := after.Threads[recorded.Name]
		gain = replayed.Turns / max(replayed.Life, 1e-9) / max(recorded.Rate.Recorded, 1e-9)
		if gain < noticeable && !strings.HasPrefix(p.ID, "offload") {
			return false, nil
		}
	}
	if gain < noticeable || !numbered {
		p.Gain = recordedLoss(victims, p.Cause)
		return true, nil
	}
	e := Effect{Thread: victims.Name, Measure: Work, Before: 1, Gain: gain}
	rests := victims.Time < 0.9*victims.Span*float64(victims.Threads)
	whose, jobs := s.chiefJobs(victims)
	if jobs >= fewJobs*int64(victims.Threads) && (victims.TakesWork || rests) {
		e.Measure, e.Before = Rate, float64(jobs)/victims.Span
	}
	e.After = e.Before * gain
	p.Effects, p.Times = []Effect{e}, twoDigits(gain)+"×"
	p.Gain = words.New("remedy.work", victims.Text(), twoDigits(gain))
	if e.Measure == Rate {
		p.Gain = words.New("remedy.rate", whose, twoDigits(e.After), twoDigits(e.Before))
	}
	if !p.assumes.IsZero() {
		p.Gain = p.Gain.Then(p.assumes)
	}
	return true, nil
}

// chiefJobs counts one handler's jobs if they take nearly all the time. A server's threads also wake
// for chores, such as a closed connection, which no client would count.
func (s *Subject) chiefJobs(l diagnosis.Load) (whose words.Message, jobs int64) {
	for _, h := range s.Diagnosis.Handlers {
		if l.TakesWork && h.Threads == l.Party && h.Function != nil && h.Latency.Total >= 0.9*l.Time {
			return words.New("remedy.handler_in", h.Function.Function, l.Text()), h.Latency.Count
		}
	}
	return l.Text(), l.Jobs
}

// setsOwnRate is false of threads that wait for requests or for a clock. A fix makes those answer sooner, and not more often.
func setsOwnRate(role derive.Role, l diagnosis.Load) bool {
	return isSaturated(l, 1) || !l.TakesWork && (role.Pace == derive.Closed || role.Pace == derive.Computing)
}

// recordedLoss is what is at stake, for a fix with no number.
func recordedLoss(victims diagnosis.Load, cause diagnosis.Cause) words.Message {
	lost := victims.Lost[cause]
	if lost <= 0 || victims.Time <= 0 {
		return words.New("remedy.no_number")
	}
	return words.New("remedy.at_stake", victims.Text(), diagnosis.Percent(min(lost/victims.Time, 1)))
}

// twoDigits is as much as a prediction can claim.
func twoDigits(value float64) string {
	unit := math.Pow(10, math.Floor(math.Log10(value))-1)
	return words.FormatNumber(math.Round(value/unit) * unit)
}

// Package remedy tries the usual fixes on an experiment that was derived from a
// trace, and ranks them by what they do for one thread.
package remedy

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"gilscope/internal/panics"
	"gilscope/internal/words"
	"gilscope/sim/predict/derive"
	"gilscope/sim/spec"
)

// Advice is what the model expects of each fix. All of it is simulated, but for
// the recorded side of the Match.
type Advice struct {
	Experiment *spec.Experiment `json:"experiment"`
	// YAML is the experiment with comments.
	YAML    string          `json:"yaml"`
	Match   derive.Match    `json:"match"`
	Verdict words.Message   `json:"verdict"`
	Notes   []words.Message `json:"notes"`
	// For names the thread by whose gain the Fixes are ranked, best first.
	For   string `json:"for"`
	Fixes []Fix  `json:"fixes"`
}

// A Fix is one change, and what it would do.
type Fix struct {
	// ID is its kind, and perhaps "=" and what it applies to, such as "interval=1ms".
	ID    string        `json:"id"`
	Title words.Message `json:"title"`
	// Change says what to do, and Code shows it.
	Change     words.Message    `json:"change"`
	Code       string           `json:"code"`
	Experiment *spec.Experiment `json:"experiment"`
	// Helps is false if the gain is too small to tell from chance.
	Helps bool `json:"helps"`
	// Effects has an entry for each thread, the one that the advice is for first.
	Effects []Effect `json:"effects"`
	// Costly is true if another thread loses noticeably.
	Costly bool `json:"costly"`
	// Times, Gain and Cost put the effects into words.
	Times string        `json:"times"`
	Gain  words.Message `json:"gain"`
	Cost  words.Message `json:"cost"`
}

// Measure is the figure by which a thread is judged.
type Measure string

// The measures.
const (
	// Rate is turns a second, and Work the seconds of work done in a second by threads that have no turns.
	Rate Measure = "rate"
	Work Measure = "work"
	// Delay is the mean seconds from when a turn fell due until it ended.
	Delay Measure = "delay"
)

// An Effect is what a fix does to one entry of the experiment's threads.
type Effect struct {
	Thread  string  `json:"thread"`
	Measure Measure `json:"measure"`
	Before  float64 `json:"before"`
	After   float64 `json:"after"`
	// Gain is how many times better After is. Below 1 it is a cost.
	Gain float64 `json:"gain"`
	// Least is the gain at the bad end of a range, and otherwise the same.
	Least float64 `json:"least"`
	// WaitBefore and WaitAfter are the 99th percentile of its waits for the GIL, if it asks for one.
	WaitBefore *float64 `json:"wait_p99_before_s,omitempty"`
	WaitAfter  *float64 `json:"wait_p99_after_s,omitempty"`
}

// noticeable is the least gain or cost that is not put down to chance.
const noticeable = 1.05

// ErrNoThread is wrapped by the error for a thread that the experiment lacks.
var ErrNoThread = words.Error("remedy.no_thread")

// Advise ranks the fixes for the thread of that name or, with none, for the one
// that the GIL holds up most.
func Advise(ctx context.Context, simulate derive.Model, d *derive.Derived, name string) (*Advice, error) {
	focus, err := findFocus(d, name)
	if err != nil {
		return nil, err
	}
	text, err := d.YAML()
	if err != nil {
		return nil, err
	}
	advice := &Advice{
		Experiment: d.Experiment, YAML: string(text), Match: d.Match, Verdict: d.Match.Verdict(), Notes: d.Notes, For: d.Roles[focus].Name,
	}

	trials := propose(d, focus)
	advice.Fixes = make([]Fix, len(trials))
	var running errgroup.Group
	running.SetLimit(runtime.GOMAXPROCS(0))
	for i, t := range trials {
		try := func() (err error) {
			advice.Fixes[i], err = t.run(ctx, simulate, d, focus)
			return err
		}
		running.Go(func() error { return panics.Catch(try) })
	}
	if err := running.Wait(); err != nil {
		return nil, err
	}
	// Gains that differ by chance alone are ranked by what the others get.
	grade := func(f Fix) float64 { return math.Round(math.Log(f.Effects[0].Least) / math.Log(noticeable)) }
	slices.SortStableFunc(advice.Fixes, func(a, b Fix) int {
		return cmp.Or(rank(a)-rank(b), cmp.Compare(grade(b), grade(a)), cmp.Compare(math.Round(20*b.worstOther()), math.Round(20*a.worstOther())))
	})
	return advice, nil
}

func rank(f Fix) int {
	if f.Helps {
		return 0
	}
	return 1
}

func (f Fix) worstOther() float64 {
	worst := 1.0
	for _, e := range f.Effects[1:] {
		worst = min(worst, e.Least)
	}
	return worst
}

func findFocus(d *derive.Derived, name string) (int, error) {
	var names []string
	focus, worst := 0, -1.0
	for i, t := range d.Match.Threads {
		if strings.EqualFold(t.Name, name) {
			return i, nil
		}
		// A thread suffers by how long it waits for each moment of its own work.
		suffering := t.Waiting.Recorded / (t.Holding.Recorded + 0.05)
		names = append(names, t.Name)
		if suffering > worst {
			focus, worst = i, suffering
		}
	}
	if name != "" {
		return 0, words.Error("remedy.no_thread_called", ErrNoThread, name, strings.Join(names, ", "))
	}
	return focus, nil
}

// A trial is a fix that has yet to be simulated. A range has a second experiment, for its bad end.
type trial struct {
	Fix
	worst *spec.Experiment
}

func (t trial) run(ctx context.Context, simulate derive.Model, d *derive.Derived, focus int) (fix Fix, err error) {
	fix = t.Fix
	fix.Experiment, err = fix.Experiment.Check()
	if err != nil {
		return fix, fmt.Errorf("the experiment for %s is not valid: %s", fix.ID, err.Error())
	}
	after, err := derive.Replay(ctx, simulate, fix.Experiment)
	worst := after
	if err == nil && t.worst != nil {
		worst, err = derive.Replay(ctx, simulate, t.worst)
	}
	if err != nil {
		return fix, err
	}
	for i, role := range d.Roles {
		if fix.Experiment.Threads[i].Count != d.Experiment.Threads[i].Count {
			role.Pause = 0 // a pool is resized for what it gets done, however much of that is waiting
		}
		e := effect(role, d.Match.Figures(), after).heldTo(d.Match.Threads[i], role)
		e.Least = min(e.Gain, effect(role, d.Match.Figures(), worst).heldTo(d.Match.Threads[i], role).Gain)
		fix.Effects = append(fix.Effects, e)
		if i == focus {
			fix.Effects = slices.Insert(fix.Effects[:i], 0, e)
		}
	}
	own := fix.Effects[0]
	// A delay that is next to nothing beside the thread's own pauses is not worth halving.
	slight := own.Measure == Delay && own.Before < d.Roles[focus].Pause.Seconds()/50
	fix.Helps, fix.Costly, fix.Times = own.Gain >= noticeable && !slight, fix.worstOther()*noticeable <= 1, own.times()
	fix.Gain, fix.Cost = own.describe(), describeCost(fix.Effects[1:])
	return fix, nil
}

// effect judges a thread by its delay if something else sets its rate, and otherwise by its rate.
func effect(role derive.Role, before, after *derive.Figures) Effect {
	own := before.Threads[role.Name]
	e := Effect{
		Thread: role.Name, Measure: Rate,
		WaitBefore: own.WaitP99.Value(), WaitAfter: after.Threads[role.Name].WaitP99.Value(),
	}
	measure := func(f *derive.Figures) float64 {
		return f.Threads[role.Name].Turns / max(f.Threads[role.Name].Life, 1e-9)
	}
	// A thread that is starved of every turn counts as making one, or any gain would be endless.
	least := 1 / max(own.Life, 1e-9)
	series := before.Series[role.Series]
	switch {
	case role.Pace == derive.Computing:
		e.Measure = Work
		e.Before, e.After = measure(before)*role.Turn.Seconds(), measure(after)*role.Turn.Seconds()
		least *= role.Turn.Seconds()
	case series != nil && series.Finished > 0.9*series.Arrived && after.Series[role.Series].Arrived > 0:
		e.Measure, e.Before, e.After = Delay, *series.Latency.Value(), *after.Series[role.Series].Latency.Value()
	case role.Pause.Seconds()*own.Turns > 0.8*own.Life*own.Count:
		delay := func(f *derive.Figures) float64 {
			t := f.Threads[role.Name]
			// Any other waits of its own are part of the answer.
			others := max(0, own.Paused/own.Turns-role.Pause.Seconds()*noticeable)
			return (t.Life*t.Count-t.Paused)/max(t.Turns, 1) + others
		}
		e.Measure, e.Before, e.After = Delay, delay(before), delay(after)
	default:
		e.Before, e.After = measure(before), measure(after)
	}
	e.Gain = max(e.After, least) / max(e.Before, least)
	if e.Measure == Delay {
		const tiny = 1e-9
		e.Gain = max(e.Before, tiny) / max(e.After, tiny)
	}
	return e
}

// heldTo keeps as much of a gain or a cost as holds against both the replay and the recording.
// If the replay starves a thread that did well enough, a fix must get no credit for ending that.
func (e Effect) heldTo(match derive.ThreadMatch, role derive.Role) Effect {
	const tiny = 1e-9
	rate := max(match.Rate.Recorded, tiny)
	var overRecorded float64
	switch e.Measure {
	case Rate:
		overRecorded = e.After / rate
	case Work:
		overRecorded = e.After / max(rate*role.Turn.Seconds(), tiny)
	case Delay:
		// A recording has no delays, but it has the part of them that a replay gets wrong: the waits for the GIL.
		excess := match.Waiting.Replayed/max(match.Rate.Replayed, tiny) - match.Waiting.Recorded/rate
		least := min(e.Before, (match.Holding.Recorded+match.Waiting.Recorded)/rate)
		overRecorded = max(e.Before-excess, least) / max(e.After, tiny)
	}
	gain := min(max(overRecorded, min(e.Gain, 1)), max(e.Gain, 1))
	if e.Measure == Delay {
		e.Before *= gain / e.Gain
	} else if gain != e.Gain {
		e.Before = e.After / gain
	}
	e.Gain = gain
	return e
}

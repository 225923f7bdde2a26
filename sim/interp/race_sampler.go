package interp

import (
	"cmp"
	"fmt"
	"time"

	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/trace"
)

// A raceSampler looks for lost updates in every run, at little cost. An update is lost only across a switch, so it watches
// a thread for a while after each, and again when the next is near. That is all of a short program. A long one spends
// the sampler's credit, and after that earns enough for a few of its switches.
type raceSampler struct {
	script *script
	finder RaceFinder
	names  map[location]string

	// These count calls of the watcher. afterSwitch is what the running thread has left of its share.
	credit, earned, afterSwitch int64
	// sampling is false while credit builds up.
	sampling, nearSwitch bool
	last                 trace.ThreadID
}

const (
	firstCredit = 200_000
	// switchCredit is enough for both sides of a switch.
	switchCredit = 30_000
	// creditPeriod is the simulated time in which one call is earned.
	creditPeriod = 4 * time.Microsecond
	maxRaces     = 200
)

func newRaceSampler(s *script) *raceSampler {
	return &raceSampler{script: s, names: map[location]string{}, credit: firstCredit, sampling: true, last: trace.NoThread}
}

func (s *raceSampler) Resume(t *Watched) bool {
	if len(s.script.threads) == 1 {
		return false
	}
	earned := int64(t.At) / int64(creditPeriod)
	s.credit, s.earned = min(s.credit+earned-s.earned, firstCredit), earned
	s.sampling = s.sampling && s.credit > 0 || s.credit >= switchCredit
	if t.ID != s.last || t.host.waits > 0 {
		s.last, s.afterSwitch = t.ID, s.credit/16
	}
	s.nearSwitch = s.sampling && s.script.simulator.Quiet() < longestBudget
	return s.goesOn(t)
}

func (s *raceSampler) goesOn(t *Watched) bool {
	if s.sampling && (s.afterSwitch > 0 || s.nearSwitch) && len(s.script.console.Races) < maxRaces {
		return true
	}
	s.finder.Skip(t)
	s.miss()
	return false
}

func (s *raceSampler) miss() {
	if !s.script.console.RacesMissed {
		s.script.console.RacesMissed, s.script.changed = true, true
	}
}

func (s *raceSampler) Line(t *Watched, _ int) {
	s.credit, s.afterSwitch = s.credit-1, s.afterSwitch-1
	if !s.goesOn(t) {
		t.Python.Watch(nil)
	}
}

func (s *raceSampler) Access(t *Watched, access *vm.Access) {
	s.credit, s.afterSwitch = s.credit-1, s.afterSwitch-1
	race, console := s.finder.Access(t, access), &s.script.console
	if s.finder.Forgot || race != nil && len(console.Races) == maxRaces {
		s.miss()
	}
	if race == nil || len(console.Races) == maxRaces {
		return
	}
	place, _ := locate(access)
	if s.names[place] == "" {
		s.names[place] = shortName(t.host.accessName(access))
	}
	race.Name = s.names[place]
	console.Races, s.script.changed = append(console.Races, *race), true
}

// accessName is what the program calls a variable, such as "n", "account.balance" or "counts['a']".
func (h *host) accessName(access *vm.Access) string {
	if access.Kind == vm.Global || access.Kind == vm.Cell {
		return access.Name
	}
	owner := cmp.Or(system.PathTo(access.Object, h.scopes()...), access.Object.TypeName())
	text, isText := access.Key.AsString()
	switch {
	case access.Kind == vm.Attribute:
		return owner + "." + access.Name
	case isText:
		return fmt.Sprintf("%s['%.20s']", owner, text)
	case access.Key.IsInt():
		return fmt.Sprintf("%s[%d]", owner, access.Key.Int())
	}
	return owner + "[…]"
}

package interp

import (
	"slices"

	"gilscope/python/vm"
	"gilscope/sim/program"
	"gilscope/trace"
)

// maxRaces is how many lost updates are kept. After those, as many again may be the first on their lines.
const maxRaces = 200

// Time implements vm.Races. It is the last nanosecond of the thread's op, since the next may be on another line.
func (*process) Time(t *vm.Thread) int64 { return int64(hostOf(t).reached) + t.Pending() - 1 }

// Lost implements vm.Races.
func (p *process) Lost(t *vm.Thread, race vm.Race) { p.script.lost(hostOf(t), race, hostOf) }

func (s *script) lost(h *host, race vm.Race, hostOf func(*vm.Thread) *host) {
	if s.watcher != nil {
		s.watcher.Lost(&h.watch)
		return
	}
	isOnLine := func(other trace.Race) bool { return other.Write.Line == race.Write.Line }
	races := s.console.Races
	if len(races) >= 2*maxRaces || len(races) >= maxRaces && slices.ContainsFunc(races, isOnLine) {
		s.missRaces()
		return
	}
	// Threads run a little ahead of the clock, so their own times may be out of order.
	after := func(earlier trace.Access, use vm.Use) trace.Access {
		return trace.Access{At: max(trace.Time(use.Time), earlier.At), Thread: hostOf(use.Thread).t.id, Line: use.Line}
	}
	found := trace.Race{Name: program.ShortName(program.AccessName(&race.Access, h.scopes())), Read: after(trace.Access{}, race.Read)}
	found.Overwritten = after(found.Read, race.Overwritten)
	found.Write = after(found.Overwritten, race.Write)
	s.console.Races, s.changed = append(s.console.Races, found), true
}

func (s *script) missRaces() {
	if !s.console.RacesMissed {
		s.console.RacesMissed, s.changed = true, true
	}
}

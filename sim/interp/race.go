package interp

import (
	"cmp"
	"fmt"
	"slices"

	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/trace"
)

// maxRaces is how many lost updates are kept. After those, as many again may be the first on their lines.
const maxRaces = 200

// Time implements vm.Races. It is the last nanosecond of the thread's op, since the next may be on another line.
func (*process) Time(t *vm.Thread) int64 { return int64(hostOf(t).reached) + t.Pending() - 1 }

// Lost implements vm.Races.
func (p *process) Lost(t *vm.Thread, race vm.Race) {
	h, s := hostOf(t), p.script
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
	found := trace.Race{Name: shortName(h.accessName(&race.Access)), Read: after(trace.Access{}, race.Read)}
	found.Overwritten = after(found.Read, race.Overwritten)
	found.Write = after(found.Overwritten, race.Write)
	s.console.Races, s.changed = append(s.console.Races, found), true
}

func (s *script) missRaces() {
	if !s.console.RacesMissed {
		s.console.RacesMissed, s.changed = true, true
	}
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

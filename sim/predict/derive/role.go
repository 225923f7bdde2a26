package derive

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"gilscope/sim/spec"
	"gilscope/trace"
)

// A role is one entry of the experiment's threads: like threads, and their loop.
type role struct {
	*profile
	name  string
	info  trace.Thread
	count int
	// transient threads are started for one request each.
	transient bool
	// loop lists the stops of a turn. The first is where it waits for its next turn, if it does.
	loop  []*stop
	turns float64
	pace  Pace

	period   float64 // of a timer, or between arrivals
	feed     *link
	inFlight int // turns that are under way from the first, to start a ring of threads
	// size is the count of a pool that stands for transient threads.
	size   int
	finite bool
	late   trace.Time // how long it sleeps first
}

// maxRoles keeps the experiment short enough to read and to check.
const maxRoles = 64

// fewStops, in one life of computing, make no loop.
const fewStops = 10

// findRoles folds like threads into roles, and names those that it leaves out as idle.
// asleep is the longest that one of those slept.
func (o *Observer) findRoles() (roles []*role, idle []string, asleep float64) {
	var all []*role
	for _, p := range o.profiles {
		info := o.meta.Threads[p.lane]
		k := o.threads[p.lane].namesakes
		lives := 0.0
		for _, other := range k.profiles {
			lives += other.lives
		}
		transient := lives >= 8 && lives > 2*float64(k.peak)
		like := slices.IndexFunc(all, func(r *role) bool {
			return o.threads[r.lane].namesakes == k && (transient || alike(r.profile, p))
		})
		if like < 0 {
			like, all = len(all), append(all, &role{profile: p, info: info, transient: transient})
		} else {
			all[like].absorb(p)
		}
		all[like].count = min(int(all[like].lives), k.peak)
	}
	longLived := 0.0
	for _, r := range all {
		for _, s := range r.stops {
			s.resolve()
		}
		if !r.transient {
			longLived += r.lives
		}
	}

	var from, to trace.Time = math.MaxInt64, 0
	for _, r := range all {
		r.discountPreemption()
		r.findLoop(longLived)
		if len(all) == 1 || !r.info.Main {
			from, to = min(from, r.from), max(to, r.to)
		}
	}
	window := float64(to - min(from, to))
	for _, r := range all {
		regular := slices.ContainsFunc(r.loop, func(s *stop) bool {
			return (s.blocked.count >= 5 || s.visits >= 20) && s.spread() > window/2
		})
		// The main thread also shuts the interpreter down.
		const shutdown = float64(30 * trace.Millisecond)
		if regular || r.transient || r.busy() > 0.03*window && (!r.info.Main || r.busy() > shutdown) {
			roles = append(roles, r)
			continue
		}
		idle = append(idle, r.label())
		for _, s := range r.stops {
			if s.sleeps > 0 {
				asleep = max(asleep, s.blocked.total/r.lives)
			}
		}
	}
	for len(roles) > maxRoles {
		least := slices.MinFunc(roles, func(a, b *role) int { return cmp.Compare(a.busy()+a.waited(), b.busy()+b.waited()) })
		idle, roles = append(idle, least.label()), slices.DeleteFunc(roles, func(r *role) bool { return r == least })
	}
	nameRoles(roles)
	return roles, idle, asleep
}

// alike reports whether two threads of one name stop at the same places, after as much work.
func alike(a, b *profile) bool {
	totals := func(p *profile) (visits, busy float64) {
		for _, s := range p.stops {
			busy += s.busy()
			if s.site >= unknownSite && s.visits > 2*p.lives {
				visits += s.visits
			}
		}
		return visits, busy
	}
	visitsA, busyA := totals(a)
	visitsB, busyB := totals(b)
	overlap, shareStop := 0.0, false
	for at, s := range a.stops {
		other := b.stops[at]
		if other != nil && at.site >= unknownSite {
			overlap += min(s.visits/max(visitsA, 1), other.visits/max(visitsB, 1))
			shareStop = shareStop || at.site >= 0 && (s.visits > visitsA/4 || other.visits > visitsB/4)
		}
	}
	// Threads that share a queue or a lock differ only in what they happened to get.
	queues := func(p *profile) bool {
		return slices.ContainsFunc(p.sorted(), func(s *stop) bool { return s.sync && s.blocked.total > p.lives*p.span()/5 })
	}
	if shareStop && (queues(a) || queues(b)) {
		return true
	}
	// Threads that only compute get very unequal shares of the GIL, but all want it. A few stops are chance.
	wants := func(p *profile) bool { return p.held()+p.waited() > p.lives*p.span()/2 }
	if visitsA < fewStops*a.lives && visitsB < fewStops*b.lives && wants(a) && wants(b) {
		return true
	}
	if visitsA == 0 || visitsB == 0 {
		return visitsA == visitsB && wants(a) == wants(b)
	}
	ratio := busyA / visitsA / (busyB / visitsB)
	return overlap > 0.5 && 0.25 < ratio && ratio < 4
}

// discountPreemption finds calls that only seemed to block. A thread that lets go
// of the GIL often loses its core to the one that it wakes. Where most visits
// are brief, and its waits for a core can account for the rest, they do.
func (r *role) discountPreemption() {
	unexplained := r.coreWait
	for _, s := range r.sorted() {
		if s.sync || s.sleeps > 0 || s.blocked.count == 0 || s.blocked.count > s.computed.count {
			continue
		}
		// A thread that lives for one request is gone before its waits for a core are read.
		unread := r.transient && s.blocked.typical() < float64(wakeWindow) && s.blocked.total < s.elapsed/2
		if s.blocked.total > 1.2*unexplained && !unread {
			continue
		}
		unexplained -= s.blocked.total
		r.coreWait = max(unexplained, 0)
		s.waited += s.blocked.total // it would have gone on to wait for the thread that it woke
		mean, count := s.computed.mean(), s.blocked.count
		s.contested, s.overtaken = s.contested+count, s.overtaken+count
		s.computed.put(len(s.computed.octaves)/2, moments{count, count * mean, count * mean * mean})
		s.blocked, s.waits = lengths{}, nil
	}
}

// findLoop keeps the stops that recur all through the threads' work, and trims
// their lives to those. A thread that never lets go of its own accord has none.
// Nor is it a loop to start or join each of the long-lived threads.
func (r *role) findLoop(longLived float64) {
	var repeated []*stop
	var visits, busy, spread float64
	for _, s := range r.sorted() {
		if r.transient && s.site != exitSite || s.site >= unknownSite && s.visits > 2*r.lives && (!s.sync || s.visits > longLived) {
			repeated, visits, busy = append(repeated, s), visits+s.visits, busy+s.busy()
		}
	}
	for _, s := range repeated {
		if s.visits > visits/10 || s.busy() > busy/10 {
			spread = max(spread, s.spread())
		}
	}
	r.loop = slices.DeleteFunc(repeated, func(s *stop) bool {
		minor := s.visits < visits/50 && s.busy() < busy/50 && s.blocked.total < r.span()*float64(r.count)/20
		return s.site != startSite && (minor || s.spread() < spread/4)
	})
	if r.transient {
		// A new thread's turn ends where the next one's begins.
		r.stops[place{site: startSite}].work.absorb(&r.stops[place{site: exitSite}].work)
		r.stops[place{site: exitSite}].work = work{}
		return
	}
	inLoop, away, all := 0.0, 0.0, r.busy()
	from, to := r.to, r.from
	for _, s := range r.loop {
		inLoop, from, to = inLoop+s.elapsed, min(from, s.first), max(to, s.last)
		away += s.blocked.total + s.computed.total
	}
	// A few stops in a life of computing, such as an import's, are no loop.
	elsewhere := all - busy
	if inLoop < elsewhere || visits < fewStops*r.lives && away < all/100 {
		r.loop = nil
	} else if len(r.loop) > 0 {
		r.from, r.to = from, to
	}
}

// order puts the loop in the order in which its stops mostly follow each other, from the one given.
func (r *role) order(first *stop) {
	ordered, left := []*stop{first}, slices.DeleteFunc(slices.Clone(r.loop), func(s *stop) bool { return s == first })
	for len(left) > 0 {
		// Each goes in after the stop that most often leads to it. The commonest goes
		// in first, so that a detour from the same stop ends up in front of it.
		var after, pick int
		best := -1.0
		for i, from := range ordered {
			for j, s := range left {
				if from.next[s] > best {
					after, pick, best = i, j, from.next[s]
				}
			}
		}
		ordered = slices.Insert(ordered, after+1, left[pick])
		left = slices.Delete(left, pick, pick+1)
	}
	r.loop = ordered
}

// queue names the queue from which the threads take their work.
func (r *role) queue() string { return r.name + " queue" }

// label is the thread's name, or the name that the threads share.
func (r *role) label() string {
	name := r.info.Name
	if r.lives > 1 {
		name = cmp.Or(r.info.Group, name)
	}
	return tidy(name)
}

// tidy makes a name fit an experiment, with room for a suffix.
func tidy(name string) string {
	words := strings.FieldsFunc(strings.ToValidUTF8(name, "?"), func(r rune) bool { return !unicode.IsPrint(r) || r == ' ' })
	letters := []rune(strings.Join(words, " "))
	return cmp.Or(strings.TrimSpace(string(letters[:min(len(letters), spec.MaxNameLength-16)])), "thread")
}

// nameRoles keeps names apart, as the members of a count too, and in any letter case.
func nameRoles(roles []*role) {
	for _, r := range roles {
		r.name = r.label()
		// Threads that differ from their namesakes go by the first of them.
		if r.lives > 1 && slices.ContainsFunc(roles, func(other *role) bool { return other != r && isMember(tidy(other.info.Name), r.name) }) {
			r.name = tidy(r.info.Name) + " etc."
		}
	}
	for i, r := range roles {
		clashes := func(other *role) bool { return strings.EqualFold(r.name, other.name) }
		for n, name := 2, r.name; slices.ContainsFunc(roles[:i], clashes); n++ {
			r.name = fmt.Sprintf("%s #%d", name, n)
		}
	}
}

func isMember(name, group string) bool {
	number, found := strings.CutPrefix(name, group+"-")
	return found && strings.Trim(number, "0123456789") == ""
}

package derive

import (
	"cmp"
	"maps"
	"slices"

	"gilscope/trace"
)

// A place is where a thread lets go of the GIL of its own accord: a site of a
// recording, a step of a simulation, or one of the two ends of its life.
type place struct {
	site int32
	// sync marks a wait for a lock, a queue or a thread. Unlike I/O, that lets go
	// of the GIL only when it must wait, so not every pass is seen.
	sync bool
}

// The sites that no trace lists.
const (
	unknownSite int32 = -1 - iota
	startSite
	exitSite
)

func (p place) compare(other place) int {
	switch {
	case p.site != other.site || p.sync == other.sync:
		return cmp.Compare(p.site, other.site)
	case p.sync:
		return 1
	}
	return -1
}

// A stop sums up the visits to one place: the work with the GIL that led up to
// each, and the time away from it. Waits for the GIL are in neither.
type stop struct {
	place
	visits      float64
	first, last trace.Time
	work        work
	// after is the work that followed, and elapsed all the time from the stop before.
	after, elapsed float64
	// held and waited are the parts of that with the GIL and waiting for it.
	held, waited float64

	// A visit either computed or blocked. calm holds the brief ones that woke nobody.
	computed, blocked lengths
	calm              moments
	// offCore is the part of the visits that computed which they spent off a core.
	offCore float64
	sleeps  float64
	// contested counts the visits made while another thread waited for the GIL, and overtaken those in which it got it.
	contested, overtaken float64

	next   map[*stop]float64
	wakers map[*stop]*waker
	// waits are the first few visits that blocked.
	waits []wait

	owner *profile
	// into is the stop that this one has been merged into.
	into *stop
}

// A waker counts the waits that other threads ended, from just after one stop of
// theirs. lead totals the work that they had done since that stop.
type waker struct{ count, lead float64 }

// A wait is one visit that blocked, with the time since the same thread's last one ended.
type wait struct{ length, period float64 }

// Limits that keep memory bounded however long and varied a trace is.
const (
	maxStops  = 64
	maxWakers = 256
	maxWaits  = 256
	maxSweeps = 16
)

func (s *stop) wokenBy(by *stop, w waker) {
	known := s.wakers[by]
	if known == nil {
		known = new(waker)
		s.wakers[by] = known
	}
	known.count += w.count
	known.lead += w.lead
}

func (s *stop) final() *stop {
	for s.into != nil {
		s = s.into
	}
	return s
}

// busy is all the computing that goes with the stop.
func (s *stop) busy() float64 { return s.work.total + s.computed.total }

func (s *stop) spread() float64 { return float64(s.last - s.first) }

// A profile sums up one thread, or several alike.
type profile struct {
	lane     trace.ThreadID // the first
	sweeps   int
	stops    map[place]*stop
	lives    float64
	from, to trace.Time

	coreWait float64
}

func (p *profile) stopAt(at place, now trace.Time) *stop {
	s := p.stops[at]
	if s == nil && len(p.stops) >= maxStops && at.site >= 0 {
		return p.stopAt(p.makeRoom(at), now)
	}
	if s == nil {
		s = &stop{place: at, first: now, last: now, owner: p, next: map[*stop]float64{}, wakers: map[*stop]*waker{}}
		p.stops[at] = s
	}
	return s
}

// makeRoom forgets where the stops that were seen only once or twice were, such
// as those of an import. If that frees nothing, the new place goes unnamed too.
func (p *profile) makeRoom(at place) place {
	if p.sweeps >= maxSweeps {
		return place{unknownSite, at.sync}
	}
	for _, s := range p.sorted() {
		if s.site >= 0 && s.visits <= 2 {
			delete(p.stops, s.place)
			p.stopAt(place{unknownSite, s.sync}, s.first).absorb(s)
		}
	}
	// A few rounds of this are enough for any start-up, and more would be slow.
	p.sweeps++
	return at
}

func (p *profile) sorted() []*stop {
	return slices.SortedFunc(maps.Values(p.stops), func(a, b *stop) int { return a.compare(b.place) })
}

// sum totals a figure over the stops that fall between from and to.
func (p *profile) sum(figure func(*stop) float64) (total float64) {
	for _, s := range p.sorted() {
		if s.last > p.from && s.first < p.to {
			total += figure(s)
		}
	}
	return total
}

func (p *profile) busy() float64   { return p.sum((*stop).busy) }
func (p *profile) held() float64   { return p.sum(func(s *stop) float64 { return s.held }) }
func (p *profile) waited() float64 { return p.sum(func(s *stop) float64 { return s.waited }) }
func (p *profile) span() float64   { return float64(max(p.to-p.from, 1)) }

func (p *profile) absorb(other *profile) {
	for _, s := range other.sorted() {
		if p.stops[s.place] == nil {
			p.stops[s.place], s.owner = s, p
		} else {
			p.stops[s.place].absorb(s)
		}
	}
	p.lives += other.lives
	p.from, p.to = min(p.from, other.from), max(p.to, other.to)
	p.coreWait += other.coreWait
}

func (s *stop) absorb(other *stop) {
	other.into = s
	s.visits += other.visits
	s.first, s.last = min(s.first, other.first), max(s.last, other.last)
	s.work.absorb(&other.work)
	s.after += other.after
	s.elapsed += other.elapsed
	s.held += other.held
	s.waited += other.waited
	s.computed.absorb(&other.computed)
	s.blocked.absorb(&other.blocked)
	s.calm.merge(other.calm)
	s.offCore += other.offCore
	s.sleeps += other.sleeps
	s.contested += other.contested
	s.overtaken += other.overtaken
	s.waits = append(s.waits, other.waits[:min(len(other.waits), maxWaits-len(s.waits))]...)
	for next, count := range other.next {
		s.next[next] += count
	}
	for by, w := range other.wakers {
		s.wokenBy(by, *w)
	}
}

// resolve points the stop's tables at what their stops have been merged into.
func (s *stop) resolve() {
	next, wakers := s.next, s.wakers
	s.next, s.wakers = map[*stop]float64{}, map[*stop]*waker{}
	for to, count := range next {
		s.next[to.final()] += count
	}
	for by, w := range wakers {
		s.wokenBy(by.final(), *w)
	}
}

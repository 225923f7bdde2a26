package diagnosis

import "gilscope/trace"

// Who waited for whom is a table, so its sides are kept short. The first few
// threads of a crew are a party each, and the rest are one together.
const (
	fewThreads = 8
	partiesMax = 64 // for each GIL
)

// A party is one or more threads of one GIL.
type party struct {
	index  int
	crew   *crew // nil for those that did not fit
	thread trace.ThreadID
	size   int

	waiters int64
	// Up to the reading since of the GIL's held clock, it is owed so much by the tenant.
	since, owed trace.Time
	listed      bool
	waitedFor   []trace.Time // by party
}

// parties settles accounts only when the GIL passes to another party.
type parties struct {
	all, creditors []*party
	tenant         *party // has, or last had, the GIL
}

func (g *gil) partyFor(id trace.ThreadID, c *crew) *party {
	var last *party
	own := 0
	for _, p := range g.all {
		if p.crew == c {
			last, own = p, own+1
		}
	}
	if own <= fewThreads && len(g.all) <= partiesMax {
		last = (&party{index: len(g.all), crew: c, thread: id})
		if len(g.all) == partiesMax {
			last.crew = nil
		}
		g.all = append(g.all, last)
	} else if own <= fewThreads {
		last = g.all[partiesMax]
	}
	last.size++
	return last
}

// count changes the number of a party's threads that wait.
func (g *gil) count(p *party, change int64) {
	p.owed += (g.held - p.since) * trace.Time(p.waiters)
	p.since, p.waiters = g.held, p.waiters+change
	if !p.listed {
		p.listed, g.creditors = true, append(g.creditors, p)
	}
}

func (g *gil) handTo(next *party) {
	if next == g.tenant {
		return
	}
	still := g.creditors[:0]
	for _, p := range g.creditors {
		g.count(p, 0)
		if p.owed > 0 {
			p.waitedFor = trace.Extend(p.waitedFor, g.tenant.index+1, 0)
			p.waitedFor[g.tenant.index] += p.owed
		}
		p.owed, p.listed = 0, p.waiters > 0
		if p.listed {
			still = append(still, p)
		}
	}
	g.creditors, g.tenant = still, next
}

func (x *Examiner) nameParty(p *party) Party {
	switch {
	case p.crew == nil:
		return Party{Threads: p.size}
	case len(p.crew.members) > fewThreads:
		return x.nameCrew(p.crew)
	}
	return x.nameThread(p.thread)
}

func (x *Examiner) nameThread(id trace.ThreadID) Party { return Party{x.meta.Threads[id].Name, 1} }

func (x *Examiner) nameCrew(c *crew) Party {
	if len(c.members) == 1 {
		return x.nameThread(c.members[0])
	}
	return Party{c.group, len(c.members)}
}

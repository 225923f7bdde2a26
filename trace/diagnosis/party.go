package diagnosis

import "gilscope/trace"

// Who waited for whom is a table, so its sides are kept short. The first few
// threads of a group are a party each, and the rest are one together.
const (
	fewThreads = 8
	partiesMax = 64 // for each GIL
)

// A party is one or more threads of one GIL.
type party struct {
	index  int
	group  *group // nil for those that did not fit
	thread trace.ThreadID
	size   int

	waiters int64
	// Up to the reading since of the GIL's held clock, it is owed so much by the holder.
	since, owed trace.Time
	listed      bool
	waitedFor   []trace.Time // by party
}

// parties settles accounts only when the GIL passes to another party.
type parties struct {
	all, owedParties []*party
	lastHolder       *party // has, or last had, the GIL
}

func (g *gil) partyFor(id trace.ThreadID, c *group) *party {
	var last *party
	own := 0
	for _, p := range g.all {
		if p.group == c {
			last, own = p, own+1
		}
	}
	if own <= fewThreads && len(g.all) <= partiesMax {
		last = (&party{index: len(g.all), group: c, thread: id})
		if len(g.all) == partiesMax {
			last.group = nil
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
		p.listed, g.owedParties = true, append(g.owedParties, p)
	}
}

func (g *gil) handTo(next *party) {
	if next == g.lastHolder {
		return
	}
	still := g.owedParties[:0]
	for _, p := range g.owedParties {
		g.count(p, 0)
		if p.owed > 0 {
			p.waitedFor = trace.Extend(p.waitedFor, g.lastHolder.index+1, 0)
			p.waitedFor[g.lastHolder.index] += p.owed
		}
		p.owed, p.listed = 0, p.waiters > 0
		if p.listed {
			still = append(still, p)
		}
	}
	g.owedParties, g.lastHolder = still, next
}

func (x *Examiner) nameParty(p *party) Party {
	switch {
	case p.group == nil:
		return Party{Threads: p.size}
	case len(p.group.members) > fewThreads:
		return x.nameGroup(p.group)
	}
	return x.nameThread(p.thread)
}

func (x *Examiner) nameThread(id trace.ThreadID) Party { return Party{x.meta.Threads[id].Name, 1} }

func (x *Examiner) nameGroup(c *group) Party {
	if len(c.members) == 1 {
		return x.nameThread(c.members[0])
	}
	return Party{c.name, len(c.members)}
}

package analysis

import (
	"cmp"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// These bound the size of a report, however long the run.
const (
	maxFindingsOfAKind = 6 // any more are merged into the last
	maxEpisodes        = 64
	maxNamed           = 16 // victims, and culprits
)

// A candidateSet gathers evidence. A candidate becomes a finding once it matters.
type candidateSet struct {
	candidates []*candidate
	announced  []*candidate // the findings, by ID
	told       int          // how many of them OnFinding has heard of
}

// A candidate is the evidence for one kind of finding about one subject: a group
// of like threads, an interpreter or a counter.
type candidate struct {
	kind    FindingKind
	subject string

	count             int64
	total             trace.Time
	victims, culprits []trace.ThreadID
	worst             incident
	episodes          []span
	away              trace.Time // for a convoy, the victims' time without the GIL by their own choice
	bursts            int64      // of thrashing
	gap               trace.Time // episodes that lie this close are one
	confirmed         bool
	detail            words.Message // the part of the wording that only the state at the time could give
	lines             []FindingLine
	cycle             []CycleLink
}

type span struct{ start, end trace.Time }

func (s span) length() trace.Time { return s.end - s.start }
func (s span) seconds() Range     { return Range{s.start.Seconds(), s.end.Seconds()} }

// An incident is one occurrence of a phenomenon.
type incident struct {
	span
	victim, culprit trace.ThreadID
	passes          int64       // how often the victim was passed over
	shared          bool        // whether others than the culprit had some of those turns
	cause           trace.State // what the culprit was doing
	object          int32       // the counter, shared object or signal
	suffered        trace.Time  // how much of a hold or a pause the victim waited through
}

// candidateFor returns the candidate on a subject.
func (d *candidateSet) candidateFor(kind FindingKind, subject string) *candidate {
	n := 0
	for _, c := range d.candidates {
		if c.kind == kind {
			n++
			if c.subject == subject || n == maxFindingsOfAKind {
				return c
			}
		}
	}
	d.candidates = append(d.candidates, &candidate{kind: kind, subject: subject})
	return d.candidates[len(d.candidates)-1]
}

// add records an incident, and keeps the longest as the example.
func (c *candidate) add(in incident) {
	if c.count == 0 || in.length() > c.worst.length() {
		c.worst = in
	}
	c.count++
	c.total += in.length()
	c.victims, c.culprits = addThread(c.victims, in.victim), addThread(c.culprits, in.culprit)
	c.cover(in.span)
}

func addThread(ids []trace.ThreadID, id trace.ThreadID) []trace.ThreadID {
	if id == trace.NoThread || len(ids) == maxNamed || slices.Contains(ids, id) {
		return ids
	}
	return append(ids, id)
}

// cover adds a stretch to the episodes. Stretches come in the order of their ends.
func (c *candidate) cover(s span) {
	c.episodes = joined(c.episodes, s, c.gap)
	for len(c.episodes) > maxEpisodes {
		c.gap = max(2*c.gap, trace.Microsecond)
		all := c.episodes
		c.episodes = all[:0]
		for _, episode := range all {
			c.episodes = joined(c.episodes, episode, c.gap)
		}
	}
}

// joined appends s, which swallows the last spans if they are within gap of it.
func joined(spans []span, s span, gap trace.Time) []span {
	for len(spans) > 0 {
		last := spans[len(spans)-1]
		if s.start-last.end > gap {
			break
		}
		s, spans = span{min(s.start, last.start), max(s.end, last.end)}, spans[:len(spans)-1]
	}
	return append(spans, s)
}

func (c *candidate) extent() span {
	return span{c.episodes[0].start, c.episodes[len(c.episodes)-1].end}
}
func (c *candidate) mean() trace.Time { return c.total / trace.Time(c.count) }

// report adds an incident that is a finding by itself.
func (d *candidateSet) report(kind FindingKind, subject string, in incident) {
	c := d.candidateFor(kind, subject)
	c.add(in)
	d.confirm(c)
}

// confirm makes a finding of a candidate. Detectors call it as soon as the evidence
// suffices, so that findings do not depend on how events are batched.
func (d *candidateSet) confirm(c *candidate) {
	if !c.confirmed {
		c.confirmed = true
		d.announced = append(d.announced, c)
	}
}

// announce tells OnFinding of the findings that it has not heard of.
func (a *Analyzer) announce() {
	for ; a.told < len(a.announced); a.told++ {
		if a.OnFinding != nil {
			a.OnFinding(a.finding(a.told))
		}
	}
}

func (a *Analyzer) finding(id int) Finding {
	c := a.announced[id]
	involved := slices.Clone(c.victims)
	for _, culprit := range c.culprits {
		if !slices.Contains(involved, culprit) {
			involved = append(involved, culprit)
		}
	}
	text, extent := a.findingText(c).Text(), c.extent().seconds()
	return Finding{
		ID: id, Kind: c.kind, Start: extent.Start, End: extent.End, Text: text.String(), TextZH: text.In("zh"), Texts: text,
		Threads: each(involved, func(i int) string { return a.name(involved[i]) }),
		Count:   c.count, Focus: c.worst.seconds(), Lines: c.lines, Cycle: c.cycle,
		Episodes: each(c.episodes, func(i int) Range { return c.episodes[i].seconds() }),
	}
}

// group is the subject of the candidates that are kept for like threads together.
func (a *Analyzer) group(id trace.ThreadID) string {
	return cmp.Or(a.meta.Threads[id].Group, a.meta.Threads[id].Name)
}

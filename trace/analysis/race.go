package analysis

import (
	"gilscope/internal/words"
	"gilscope/trace"
)

// stored looks for a lost update: a store computed from a value that has since changed.
func (a *Analyzer) stored(e *trace.Event) {
	a.updates[e.Object].writes++
	read := a.stale(e)
	if read == nil {
		return
	}
	a.updates[e.Object].races++
	race := incident{span: span{read.at, e.At}, victim: a.counters[e.Object].writer, culprit: e.Thread, object: e.Object}
	a.reportFirst(LostUpdate, a.meta.Counters[e.Object].Name, race, func() words.Message { return a.overwriteText(e, read) })
}

// counted looks for a change to a reference count that wipes out another.
func (a *Analyzer) counted(e *trace.Event) {
	if !a.miscounts(e) {
		return
	}
	a.references[e.Object].races++
	object := &a.objects[e.Object]
	race := incident{span: span{object.written, e.At}, victim: object.writer, culprit: e.Thread, object: e.Object}
	a.reportFirst(RefcountRace, a.meta.Objects[e.Object].Name, race, func() words.Message { return a.miscountText(e) })
}

// freed notes an object that is freed while references to it remain.
func (a *Analyzer) freed(e *trace.Event) {
	tally := &a.references[e.Object]
	if tally.stranded == 0 {
		tally.stranded = a.objects[e.Object].expected
	}
}

// reportFirst adds an incident to a candidate whose example is its first, because
// until then the figures are still right and the detail is easy to follow.
func (a *Analyzer) reportFirst(kind FindingKind, subject string, in incident, detail func() words.Message) {
	c := a.candidateFor(kind, subject)
	first := c.worst
	c.add(in)
	if c.count > 1 {
		c.worst = first
		return
	}
	c.detail = detail()
	a.confirm(c)
}

package explore

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/sim/schedule"
)

// A detector finds data races: two uses of a place by different threads, one a write, that nothing puts in order.
//
// A search starts by switching only at locks, threads and prints. That is enough for as long as there are no races.
// The instructions of each race that is found become visible too, and the search starts again.
type detector struct {
	// clocks has, for each thread, the latest step of each other that is known to come before it.
	clocks []clock
	places []placeHistory
	// found are instructions that race, and are not yet known to.
	found []*compile.Instruction
}

type clock []int32

func (c clock) at(thread int) int32 {
	if thread < len(c) {
		return c[thread]
	}
	return 0
}

func (c *clock) join(other clock) {
	for thread, time := range other {
		if thread == len(*c) {
			*c = append(*c, time)
		}
		(*c)[thread] = max((*c)[thread], time)
	}
}

type placeHistory struct {
	uses []pastUse
	// written is the clock of the last visible write, which was to the key.
	written clock
	key     uint64
}

// A pastUse is a thread's last at one instruction.
type pastUse struct {
	key    uint64
	site   *compile.Instruction
	time   int32
	thread int16
	write  bool
}

// maxPastUses bounds those of one place. After that they stand for all its keys, which can only find more races.
const maxPastUses = 96

func (d *detector) reset() {
	d.clocks, d.places, d.found = d.clocks[:0], d.places[:0], d.found[:0]
	d.fork(0, 0)
}

// grow lengthens a slice, and keeps the memory that its items had in an earlier run.
func grow[T any](items []T, n int, empty func(*T)) []T {
	for len(items) < n {
		items = slices.Grow(items, 1)[:len(items)+1]
		empty(&items[len(items)-1])
	}
	return items
}

func (d *detector) fork(parent, child int) {
	d.clocks = grow(d.clocks, child+1, func(c *clock) { *c = (*c)[:0] })
	c := &d.clocks[child]
	c.join(d.clocks[parent])
	*c = grow(*c, child+1, func(time *int32) { *time = 0 })
	d.tick(child)
}

func (d *detector) add(site *compile.Instruction) {
	if !slices.Contains(d.found, site) {
		d.found = append(d.found, site)
	}
}

func (d *detector) tick(thread int) { d.clocks[thread][thread]++ }

func (d *detector) use(t *schedule.Thread, visible bool, racy map[*compile.Instruction]bool) {
	u, own := &t.Use, &d.clocks[t.ID]
	if u.Place >= len(d.places) {
		d.places = grow(d.places, u.Place+1, func(p *placeHistory) { p.uses, p.written = p.uses[:0], p.written[:0] })
	}
	p := &d.places[u.Place]
	if u.Site != nil {
		d.check(p, pastUse{key: u.Key, site: u.Site, time: (*own)[t.ID], thread: int16(t.ID), write: u.Kind == schedule.Write}, racy)
	}
	if !visible {
		return
	}
	if schedule.Overlap(p.key, u.Key) {
		own.join(p.written)
	}
	if u.Kind == schedule.Write || u.Kind == schedule.Open {
		p.written, p.key = append(p.written[:0], *own...), u.Key
	}
}

func (d *detector) check(p *placeHistory, now pastUse, racy map[*compile.Instruction]bool) {
	own, same := d.clocks[now.thread], -1
	for i := range p.uses {
		past := &p.uses[i]
		switch {
		case past.site == now.site && past.thread == now.thread && past.write == now.write:
			if past.key == now.key || len(p.uses) >= maxPastUses {
				same = i
			}
		case (past.write || now.write) && schedule.Overlap(past.key, now.key) && past.time > own.at(int(past.thread)):
			for _, site := range [...]*compile.Instruction{past.site, now.site} {
				if !racy[site] {
					d.add(site)
				}
			}
		}
	}
	if same < 0 {
		p.uses = append(p.uses, now)
		return
	}
	if p.uses[same].key != now.key {
		now.key = schedule.Whole
	}
	p.uses[same] = now
}

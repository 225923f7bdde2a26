package cpython

import "gilscope/trace"

// A colocation measures how long the kernel kept a run's threads on one core. Some
// virtual machines' kernels do so while another core idles. The model never
// does, and what needs two cores, such as thrashing, then fails to happen.
type colocation struct {
	coreOf    map[trace.ThreadID]int32 // where each live thread was last seen
	threadsOn map[int32]int            // how many that is, on the cores that have any
	since     trace.Time
	together  trace.Time
	queued    trace.Time // the threads' waits for a core, which are sampled too seldom for a short run
	busy      trace.Time
	holder    trace.ThreadID
	handoffs  int // hand-offs while they were together
}

func newColocation() *colocation {
	return &colocation{coreOf: map[trace.ThreadID]int32{}, threadsOn: map[int32]int{}}
}

func (p *colocation) add(e *trace.Event) {
	switch e.Kind {
	case trace.CoreWait:
		p.queued += trace.Time(e.Value)
	case trace.CPUTime:
		p.busy += trace.Time(e.Value)
	case trace.Acquire:
		if e.Thread != p.holder && p.packed() {
			p.handoffs++
		}
		p.holder = e.Thread
	case trace.Seen, trace.Exit:
		p.advance(e.At)
		if core, seen := p.coreOf[e.Thread]; seen {
			delete(p.coreOf, e.Thread)
			p.threadsOn[core]--
			if p.threadsOn[core] == 0 {
				delete(p.threadsOn, core)
			}
		}
		if e.Kind == trace.Seen {
			p.coreOf[e.Thread] = e.Object
			p.threadsOn[e.Object]++
		}
	default:
	}
}

func (p *colocation) packed() bool { return len(p.coreOf) > 1 && len(p.threadsOn) == 1 }

func (p *colocation) advance(now trace.Time) {
	if p.packed() {
		p.together += now - p.since
	}
	p.since = now
}

// percent is the share of a run that was spent on one core, or 0 if that cost its threads little.
func (p *colocation) percent(end trace.Time) int {
	p.advance(end)
	const severalHandoffs = 8
	competed := p.queued > end/4 || p.handoffs >= severalHandoffs && p.busy > end/2
	if p.together <= end/3 || !competed {
		return 0
	}
	return int(100 * p.together / end)
}

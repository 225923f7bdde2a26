package diagnosis

import (
	"cmp"
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// The thresholds of the verdict.
const (
	// A loss matters if it slows some jobs by this share of their time, and takes this share of the time judged.
	// Where requests wait for the jobs, a loss that slows them more need take that much less.
	slowedBy, slowedFor = 0.2, 0.05
	// It also matters if the jobs that it made late lost this long, and this share of the time judged.
	lateTotal, lateFor = 50 * trace.Millisecond, 0.01

	fullLoad     = 0.85
	spareAtLeast = 0.25 // cores
)

var causeOfLoss = [losses]Cause{
	lossContention: Contention, lossLongHold: LongHold, lossCollector: Collector, lossCore: Cores, lossQuota: Quota,
	lossLock: Lock, lossSharing: Sharing, lossStall: StalledLoop, lossQueue: FullPool,
}

// A judge weighs the losses, once the trace has been read.
type judge struct {
	*Examiner
	d    *Diagnosis
	time trace.Time
	all  times
	// usable is the number of cores, or zero. busy is how many the program kept busy, and load how busy anything kept them.
	usable     int
	busy, load float64
	// Of the time for which holders kept others waiting, starved is the share in which they had no core.
	// byQuota is the share of all waiting for a core that a quota explains.
	starved, byQuota float64
	coreWait         trace.Time
}

// A finding is a loss that matters.
type finding struct {
	kind loss
	lost trace.Time // by all whom it matters to
	// The members of this group lost most.
	group   *group
	members []trace.ThreadID
	spent   work
	worst   trace.Time
}

func (x *Examiner) newJudge(d *Diagnosis) *judge {
	j := &judge{Examiner: x, d: d, time: x.judgedTime(), usable: cmp.Or(x.meta.UsableCores, x.meta.Cores)}
	var caused, causedStalled trace.Time
	for _, t := range x.threads {
		j.all.add(&t.times, +1)
		j.coreWait += x.divide(&t.times).core
		caused += t.caused
		causedStalled += scale(t.caused, share(t.stalled(), t.working()))
	}
	var load, samples int64
	for _, c := range x.cores {
		if c.used {
			load, samples = load+c.load, samples+c.samples
		}
	}
	j.busy, j.load = share(j.all.cpu, j.time), share(load, samples*1_000_000)
	if j.usable > 0 {
		j.load = max(j.load, j.busy/float64(j.usable))
	}
	if !x.meta.Scheduled {
		j.starved = share(causedStalled, caused)
	}
	j.byQuota = min(share(x.throttled, j.coreWait), 1)
	if j.load < fullLoad && j.byQuota > slowedBy {
		j.byQuota = 1 // the kernel counts it by core, and two threads may share one
	}
	return j
}

// spare is how many more cores the program could use. One that is busy only with the fight for the GIL counts as free.
func (j *judge) spare() float64 {
	if !j.seesCores() {
		return 1
	}
	return float64(j.usable) - share(min(j.all.cpu, j.all.working()), j.time)
}

// seesCores is false for another tool's file, which has only the GIL in it.
func (j *judge) seesCores() bool { return j.timed || j.meta.Scheduled }

// workOf adds up the jobs of some threads. A start-up counts only if it is most of the
// run, as in a script. A daemon's last job counts only if the program did not end by itself.
func (x *Examiner) workOf(members []trace.ThreadID) (sum work) {
	for _, id := range members {
		t := x.threads[id]
		sum.add(&t.steady)
		if x.isScript(t) {
			sum.add(&t.startUp)
		}
		if x.ending != trace.Finished {
			sum.add(&t.end)
		}
	}
	return sum
}

func (x *Examiner) isScript(t *thread) bool {
	return 2*t.startUp.life() >= x.window().length() && (t.steady.life() == 0 || !t.home.known)
}

// lossesOf completes the losses of some threads' jobs. A wait for a holder that had no core is a loss to the cores.
func (j *judge) lossesOf(members []trace.ThreadID) work {
	w := j.workOf(members)
	move := func(from, to loss, part float64) {
		for _, times := range []*[losses]trace.Time{&w.lost, &w.late} {
			moved := scale(times[from], part)
			times[from], times[to] = times[from]-moved, times[to]+moved
		}
	}
	var whole times
	var queued trace.Time
	for _, id := range members {
		t := j.threads[id]
		whole.add(&t.times, +1)
		if !j.isScript(t) {
			whole.add(&t.startUp.times, -1) // imports alone can use up a quota
		}
		queued += t.queued
	}
	// Every wake-up waits a moment for a core. Unless they are short of cores, only a core lost in mid-work counts.
	switch {
	case j.load >= fullLoad || j.throttled > 0:
		w.lost[lossCore] += scale(j.divide(&whole).core, share(w.working(), whole.working()))
	case !j.meta.Scheduled:
		w.lost[lossCore] += scale(whole.stalled(), share(w.working(), whole.working()))
	}
	move(lossContention, lossCore, j.starved)
	if j.starved >= 0.25 {
		move(lossIdleHold, lossCore, 1)
	}
	move(lossIdleHold, lossLongHold, 1)
	// Threads that all want to compute would, without the GIL, wait for a core instead.
	// So does a waiter that has been woken, and is slow to take it.
	switch {
	case j.spare() >= spareAtLeast:
	case 2*queued > whole.lost[lossContention]:
		move(lossContention, lossCore, 1)
	default:
		move(lossContention, lossCore, share(whole.passing, whole.waited()))
	}
	move(lossCore, lossQuota, j.byQuota)
	// A quota stops a job all at once, but a recording cannot say which job.
	if j.throttled >= lateBy*trace.Time(j.throttles) {
		w.late[lossQuota] = w.lost[lossQuota]
	}
	// A recording can take the wait for a core, in a call that computes, for I/O.
	w.lost[lossQueue] = scale(w.lost[lossQueue], min(share(j.divide(&whole).blocked, whole.in(trace.InIO, trace.Sleeping, trace.Blocked)), 1))
	if j.spare() >= 1-spareAtLeast && j.load < fullLoad {
		w.lost[lossQueue] += w.queuedFree
	}
	return w
}

// passOn gives a part of each wait for a lock to whatever held up the lock's holders.
func (j *judge) passOn(g *group, w *work, byGroup map[*group]work) {
	var all trace.Time
	for _, waited := range g.behind {
		all += waited
	}
	if all == 0 {
		return
	}
	lost, late := w.lost[lossLock], w.late[lossLock]
	for _, holders := range j.groups {
		if g.behind[holders] == 0 {
			continue
		}
		theirs := byGroup[holders]
		time := theirs.life() - theirs.lost[lossLock] + j.restedIn(holders.members, forCall, forTimer, forOthers)
		for kind := range lossLock {
			if kind == lossCore && j.isOwnQueue(lossLock) {
				continue
			}
			part := share(g.behind[holders], all) * min(share(theirs.lost[kind], time), 1)
			w.lost[kind] += scale(lost, part)
			w.lost[lossLock] -= scale(lost, part)
			w.late[lossLock] -= scale(late, part)
		}
	}
}

func (j *judge) restedIn(members []trace.ThreadID, purposes ...purpose) (sum trace.Time) {
	for _, id := range members {
		for _, what := range purposes {
			sum += j.threads[id].rested[what]
		}
	}
	return sum
}

func (x *Examiner) takesWork(members []trace.ThreadID) bool {
	return slices.ContainsFunc(members, func(id trace.ThreadID) bool { return x.threads[id].home.known })
}

// isBystander is true of threads that are not what the program exists for: those that
// mostly wait for others to do the work, and a library's that only wake on a timer.
func (j *judge) isBystander(g *group, w *work) bool {
	if j.takesWork(g.members) || g.inPool {
		return false
	}
	isMain := j.meta.Threads[g.members[0]].Main
	return isMain && j.restedIn(g.members, forOthers) > w.life() ||
		!g.runsOwn && len(j.places) > 1 && j.restedIn(g.members, forTimer, forOthers) > w.life()
}

// isOwnQueue is true of a wait for a lock or an object, while other programs take the cores.
// Threads that lack a core meet less often, so the shortage hides a queue that would outlast it.
func (j *judge) isOwnQueue(kind loss) bool {
	return (kind == lossLock || kind == lossSharing) && j.sharesCores()
}

func (j *judge) matters(kind loss, members []trace.ThreadID, w *work) bool {
	time := w.life()
	if kind > lossLongHold {
		time += j.restedIn(members, forCall, forTimer) // these may be part of the job, for all that a trace shows
	}
	if j.isOwnQueue(kind) {
		time -= w.lost[lossCore]
	}
	by, during := share(w.lost[kind], time), share(w.lost[kind], j.time)
	if kind == lossCore { // any machine is busy now and then
		return by >= slowedBy && during >= slowedBy
	}
	slowed := by >= slowedBy && (during >= slowedFor || j.takesWork(members) && by*during >= slowedBy*slowedFor)
	return slowed || w.late[kind] >= lateTotal && share(w.late[kind], j.time) >= lateFor
}

// findings lists the losses that matter, the largest first, but the program's own queue before other programs' use of the cores.
func (j *judge) findings() []*finding {
	byGroup := map[*group]work{}
	for _, g := range j.groups {
		byGroup[g] = j.lossesOf(g.members)
	}
	var found [losses]finding
	consider := func(kind loss, g *group, members []trace.ThreadID, w work) bool {
		if !j.matters(kind, members, &w) {
			return false
		}
		f := &found[kind]
		f.kind, f.lost = kind, f.lost+w.lost[kind]
		if w.lost[kind] > f.worst {
			f.group, f.members, f.spent, f.worst = g, members, w, w.lost[kind]
		}
		return true
	}
	for _, g := range j.groups {
		w := byGroup[g]
		if j.isBystander(g, &w) {
			continue
		}
		j.passOn(g, &w, byGroup)
		for kind := range losses {
			// Like names may hide unlike work, such as a heartbeat beside a hog.
			if !consider(kind, g, g.members, w) && kind <= lossLongHold && len(g.members) > 1 && !g.inPool {
				for i := range g.members {
					consider(kind, g, g.members[i:i+1], j.lossesOf(g.members[i:i+1]))
				}
			}
		}
	}
	if j.signal.worst.length() >= lateTotal {
		found[lossLongHold].kind = lossLongHold
		found[lossLongHold].lost += j.signal.total
	}
	// A pool is full because its threads queue elsewhere, and more of them would only queue there too.
	pool := &found[lossQueue]
	for _, kind := range []loss{lossCore, lossQuota, lossLock, lossSharing} {
		if found[kind].group == pool.group && found[kind].lost > pool.lost && (kind != lossCore || !j.sharesCores()) {
			pool.lost = 0
		}
	}
	var list []*finding
	for kind := range found {
		if found[kind].lost > 0 {
			list = append(list, &found[kind])
		}
	}
	list = largest(list, len(list), func(f *finding) trace.Time { return f.lost })
	if len(list) > 1 && list[0].kind == lossCore && j.isOwnQueue(list[1].kind) {
		list[0], list[1] = list[1], list[0]
	}
	return list
}

func (x *Examiner) judge(d *Diagnosis) Verdict {
	x.endSignal()
	j := x.newJudge(d)
	d.Setting = j.setting()
	v := Verdict{GIL: No, Evidence: []words.Message{}, Also: []Conclusion{}, Unchecked: []words.Message{}}
	why := j.doubt()
	if !why.IsZero() {
		v.Conclusion, v.GIL = unsure(why), Unsure
		return j.allowForUnrecorded(v)
	}
	findings := j.findings()
	for i, f := range findings {
		conclusion, evidence := j.word(f)
		if i == 0 {
			v.Conclusion, v.Evidence = conclusion, evidence
		} else {
			v.Also = append(v.Also, conclusion)
		}
		if j.isOfGIL(f) && v.GIL == No {
			v.GIL = Partly
		}
	}
	switch {
	case j.isDeadlocked():
		v.Conclusion, v.Evidence, v.Also = j.wordDeadlock(), j.stuckThreads(), []Conclusion{}
		v.GIL = No
		if j.holdsGIL() {
			v.GIL = Yes
		}
	case len(findings) == 0:
		v.Conclusion = j.allClear()
	case j.isOfGIL(findings[0]):
		v.GIL = Yes
	case v.GIL == No && j.gilWaitMatters():
		v.GIL = Partly
	}
	v.Evidence = slices.Concat(j.openingEvidence(), v.Evidence, j.ruledOut(v, findings))
	gaps, grave := j.gaps()
	v.Unchecked = append(v.Unchecked, gaps...)
	if grave && v.Cause == Nothing {
		v.Conclusion = conclude(Unknown, v.Text)
	}
	v = j.allowForUnrecorded(v)
	if v.Cause == Unknown {
		j.pointAtTime(&v)
	}
	v.Title = titleOf(v)
	return v
}

// isOfGIL is true of a loss that was a wait for the GIL. A collection is one where it kept others from the GIL.
func (j *judge) isOfGIL(f *finding) bool {
	if f.kind != lossCollector {
		return f.kind <= lossLongHold
	}
	collections := j.gils[f.group.interpreter].collections
	return f.group.hasGIL && 2*collections.caused >= collections.time
}

// gilWaitMatters is true if threads did wait for the GIL, though the waiting is put down to something else.
func (j *judge) gilWaitMatters() bool {
	return slices.ContainsFunc(j.groups, func(g *group) bool {
		w := j.workOf(g.members)
		lost := w.lost[lossContention] + w.lost[lossIdleHold] + w.lost[lossCore]
		return !j.isBystander(g, &w) && share(lost, w.life()) >= slowedBy && share(lost, j.time) >= slowedFor
	})
}

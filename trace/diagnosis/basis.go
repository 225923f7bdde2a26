package diagnosis

import (
	"path"
	"slices"

	"gilscope/trace"
)

// This file has the figures from which fixes are chosen. Times are in seconds.

// A Setting is what a program ran on, and with what threads.
type Setting struct {
	Python, GILEnabledBy string
	Ruby                 bool
	// Packages has the last folder of each library that was seen to run, such as "gevent".
	Packages map[string]bool
	// Cores is how many it could use, or zero. Busy is how many it did.
	Cores int
	Busy  float64
	// SharesCores is true if other programs kept the cores busy.
	SharesCores bool
	// TinyTasks is true of a pool of processes whose tasks cost less than sending them does.
	TinyTasks bool
	// SideBySide is true if threads ran Python at once, so that objects which they only read may have slowed them.
	SideBySide bool
	Loads      []Load
}

// A Load is what some like threads did.
type Load struct {
	Party
	Group                              string
	Main, TakesWork, EventLoop, HasGIL bool
	SwitchInterval                     float64
	// Time is the length of all their jobs, and Span the time in which they did them.
	Jobs       int64
	Time, Span float64
	Split      Split
	// Held is their time with the GIL, and ForOthers their time at rest until another thread was ready.
	Held, ForOthers float64
	// Releases counts the times that they gave up the GIL of their own accord. Polls are those that only looked for events.
	Releases, Polls int64
	Lost            map[Cause]float64
}

// A Basis is what a Conclusion rests on.
type Basis struct {
	// Holders kept the Victims from the GIL. They may be the same threads.
	Victims, Holders Load
	// Python and Away are the time in the blamed function: running Python, and blocked or in C without the GIL.
	Python, Away float64
	// InLibraryThread is true if its thread was started for a function of a library, as a server starts one for a connection.
	InLibraryThread bool
	// Longest is the longest hold or collection.
	Longest float64
	// QueueIsFull is true of a deadlock at a put.
	QueueIsFull bool
	// Repeated is the share of the collector's time in long collections of a heap that had stopped growing.
	Repeated float64
	// CalledFor is the share of the collector's time in collections that the program asked for.
	CalledFor float64
	// Freed is how many objects the collector freed in each second of its work.
	Freed float64
	// Wait is the innermost frame of the Victims' loss, and LockHolder where a lock was last given up to them.
	Wait       trace.Frame
	LockHolder *trace.Site
	// HolderBlocks is true if the holder's line mostly waits, as for a server's answer.
	HolderBlocks bool
	// AtConnections is true if the Victims wait at a pool of connections, or of other things that they take and give back.
	AtConnections bool
}

func (j *judge) setting() Setting {
	s := Setting{
		Python: j.meta.Python, GILEnabledBy: j.meta.GILEnabledBy, Ruby: j.meta.IsRuby(), Cores: j.usable, Busy: j.busy,
		Packages: map[string]bool{}, SharesCores: j.sharesCores(), SideBySide: j.ranSideBySide(), TinyTasks: j.tinyTasks() != nil,
	}
	for _, f := range j.meta.Functions {
		if f.Library {
			s.Packages[path.Base(f.Dir)] = true
		}
	}
	for _, g := range j.groups {
		if len(g.members) > 0 {
			s.Loads = append(s.Loads, j.loadOf(g, g.members))
		}
	}
	return s
}

func (j *judge) sharesCores() bool {
	return j.load >= fullLoad && j.busy < float64(j.usable)/2+spareAtLeast
}

func (j *judge) loadOf(g *group, members []trace.ThreadID) Load {
	w, first := j.lossesOf(members), j.threads[members[0]]
	l := Load{
		Party: j.nameGroup(g), Group: g.name, Main: j.meta.Threads[first.id].Main && !j.hasSteps(), HasGIL: g.hasGIL,
		TakesWork: j.takesWork(members) || g.inPool, SwitchInterval: j.meta.Interpreters[g.interpreter].SwitchInterval.Seconds(),
		Jobs: g.jobs * int64(len(members)) / int64(len(g.members)), Time: w.life().Seconds(), Split: j.splitPart(w.times, first.id),
		Held: w.in(trace.Holding, trace.HoldingNative).Seconds(), ForOthers: j.restedIn(members, forOthers).Seconds(), Lost: map[Cause]float64{},
	}
	if len(members) == 1 {
		l.Party = j.nameThread(first.id)
	}
	l.Span = max(max(g.last-g.first, 0).Seconds(), l.Time/float64(len(members)))
	for _, id := range members {
		t := j.threads[id]
		l.EventLoop = l.EventLoop || t.home.loop
		l.Releases, l.Polls = l.Releases+t.releases, l.Polls+t.polls
	}
	for kind, lost := range w.lost {
		l.Lost[causeOfLoss[kind]] += lost.Seconds()
	}
	return l
}

func (j *judge) basisOf(f *finding, culprits []culprit) *Basis {
	b := new(Basis)
	if f.group != nil {
		b.Victims = j.loadOf(f.group, f.members)
	}
	if len(culprits) > 0 {
		b.Wait = culprits[0].site.Frame
		for _, each := range culprits[0].places {
			p := &j.places[each.place]
			b.InLibraryThread = b.InLibraryThread || p.entry != 0 && j.meta.Functions[p.entry-1].Library
			b.Python, b.Away = b.Python+p.held.Seconds(), b.Away+(p.native+p.blocked).Seconds()
		}
	}
	var worst pauses
	for i := range j.gils {
		if f.kind == lossCollector {
			worst.add(j.gils[i].collections)
		} else {
			worst.add(j.gils[i].longHolds)
		}
	}
	b.Longest = max(worst.worst.length(), j.signal.worst.length()).Seconds()
	if f.kind == lossCollector {
		b.Repeated, b.Freed = share(worst.repeated, worst.time), float64(j.freed)/max(worst.time.Seconds(), 1e-9)
		b.CalledFor = share(j.calledFor, worst.time)
	}
	holder, _ := j.chiefHolder()
	for _, g := range j.groups {
		named := slices.IndexFunc(g.members, func(id trace.ThreadID) bool { return j.nameThread(id) == holder })
		switch {
		case named >= 0 && !j.takesWork(g.members) && !g.inPool:
			b.Holders = j.loadOf(g, g.members[named:named+1])
		case named >= 0 || j.nameGroup(g) == holder:
			b.Holders = j.loadOf(g, g.members)
		}
	}
	lockHolders := j.culprits(j.placesOfLoss(f.group, lossLockHeld))
	if len(lockHolders) > 0 {
		b.LockHolder, b.HolderBlocks = &lockHolders[0].site, j.mostlyBlocks(j.ownOrSelf(lockHolders[0].costliest()))
	}
	if j.isAtConnections(f, culprits) {
		b.AtConnections, b.Victims.Lost[FullPool] = true, b.Victims.Lost[Lock]
	}
	return b
}

// mostlyBlocks is true of a line that spends more time waiting than computing, with all that it calls.
func (j *judge) mostlyBlocks(line int32) bool {
	var more trace.Time
	for i := range j.places {
		if p := &j.places[i]; j.ownOrSelf(int32(i)) == line {
			more += p.blocked - p.held - p.native
		}
	}
	return more > 0
}

// isAtConnections is true of a wait that is like one for a lock, but for an item of a library's queue.
func (j *judge) isAtConnections(f *finding, culprits []culprit) bool {
	return f.kind == lossLock && len(culprits) > 0 && !j.hasSteps() && j.places[culprits[0].costliest()].named == forWork
}

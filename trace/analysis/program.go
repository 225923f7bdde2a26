package analysis

import (
	"slices"

	"gilscope/internal/words"
	"gilscope/trace"
)

// MaxThreadLines is the most threads that Lines lists.
const MaxThreadLines = 64

// Lines says where the threads of a simulated program are at one time.
type Lines struct {
	At trace.Time `json:"t_ns"`
	// Threads has those that are alive. If there are more than 64, it has the busiest.
	Threads     []ThreadLine `json:"threads"`
	ThreadCount int          `json:"thread_count"`
	// Exact is false if the line of a thread that runs is only where the trace last showed it.
	Exact bool `json:"exact"`
}

// A ThreadLine is one thread's line, and what it does there.
type ThreadLine struct {
	Thread trace.ThreadID `json:"thread"`
	Name   string         `json:"name"`
	// Line is the program's own, also while the thread is in a library. It is left out if there is none.
	Line int `json:"line,omitempty"`
	// State names a trace.State.
	State string `json:"state"`
	// On is the lock or the thread that it waits for, and Owner is the thread that holds that lock.
	On    string `json:"on,omitempty"`
	Owner string `json:"owner,omitempty"`
	// Shown is when the trace last gave its line.
	Shown trace.Time `json:"-"`
}

// Computes reports whether the thread moves from line to line.
func (t ThreadLine) Computes() bool {
	return t.State == trace.Holding.String() || t.State == trace.RunningFree.String()
}

// Lines returns the threads' lines as the trace has them: exact where a thread waits, and sampled while it runs.
func (x *Explainer) Lines(at trace.Time) *Lines {
	p := x.reach(at)
	var alive []trace.ThreadID
	for id := range p.threads {
		if p.threads[id].Alive {
			alive = append(alive, trace.ThreadID(id))
		}
	}
	lines := &Lines{At: at, Threads: []ThreadLine{}, ThreadCount: len(alive)}
	slices.SortStableFunc(alive, func(a, b trace.ThreadID) int { return p.threads[b].displayRank() - p.threads[a].displayRank() })
	alive = alive[:min(len(alive), MaxThreadLines)]
	slices.Sort(alive)
	for _, id := range alive {
		lines.Threads = append(lines.Threads, p.threadLine(id))
	}
	return lines
}

func (s *runState) threadLine(id trace.ThreadID) ThreadLine {
	t := &s.threads[id]
	line := ThreadLine{Thread: id, Name: s.name(id), Line: s.meta.OwnLine(t.site), State: t.state().String(), Shown: t.sited}
	switch {
	case t.lock != none:
		line.On = s.meta.Locks[t.lock].Name
		if s.owners[t.lock] != trace.NoThread {
			line.Owner = s.name(s.owners[t.lock])
		}
	case t.joins != none:
		line.On = s.name(trace.ThreadID(t.joins))
	}
	return line
}

// addWaitingLine tells a program's deadlock where one of its threads waits.
func (a *Analyzer) addWaitingLine(subject string, id trace.ThreadID) {
	c, thread := a.candidateFor(Deadlock, subject), a.threadLine(id)
	if a.meta.Console != nil && thread.Line > 0 && len(c.lines) < maxNamed {
		c.lines = append(c.lines, FindingLine{a.now, thread.Line, thread.Name, Waits, thread.On})
	}
}

// findRaces runs at the end, and makes a finding of each variable that has lost an update.
func (a *Analyzer) findRaces() {
	if a.meta.Console == nil {
		return
	}
	for _, race := range a.meta.Console.Races {
		lines := a.raceLines(race)
		if lines == nil {
			continue
		}
		c := a.candidateFor(LostUpdate, race.Name)
		if c.count == 0 {
			c.lines = lines
		}
		in := incident{span: span{race.Read.At, race.Write.At}, victim: race.Overwritten.Thread, culprit: race.Write.Thread}
		a.reportFirst(LostUpdate, race.Name, in, func() words.Message {
			if race.Overwritten.Thread == race.Write.Thread {
				return words.New("finding.race_tasks", race.Name, lines[0].Line, lines[1].Line, lines[2].Line)
			}
			return words.New("finding.race", race.Name, lines[0].Thread, lines[0].Line, lines[1].Thread, lines[1].Line, lines[2].Line)
		})
	}
}

// raceLines is nil for a race that names no thread of the run, as only a damaged file can.
func (a *Analyzer) raceLines(race trace.Race) (lines []FindingLine) {
	for i, access := range []trace.Access{race.Read, race.Overwritten, race.Write} {
		if int(access.Thread) >= len(a.threads) {
			return nil
		}
		role := [...]Role{StaleRead, Overwritten, StaleWrite}[i]
		lines = append(lines, FindingLine{access.At, access.Line, a.name(access.Thread), role, race.Name})
	}
	return lines
}

func (a *Analyzer) raceText(c *candidate) words.Message {
	switch {
	case a.meta.Console.RacesMissed:
		return c.detail.Then(words.New("finding.race_count_least", times(c.count)))
	case c.count > 1:
		return c.detail.Then(words.New("finding.race_count", times(c.count)))
	}
	return c.detail
}

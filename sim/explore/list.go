package explore

import (
	"slices"

	"gilscope/internal/words"
)

func (s *search) isFull() bool {
	return s.finished == maxOutcomes || s.text > maxText && s.finished > 1
}

// list takes an outcome, which may be nil, if it is new or has a better example.
func (s *search) list(o *found) {
	if o == nil {
		return
	}
	s.heedsClock, s.hasLimit = s.heedsClock || o.heedsClock, s.hasLimit || o.Ending == Limit
	listed := s.outcomes[o.Key]
	switch {
	case listed != nil && compareExamples(&o.Outcome, listed) >= 0:
		return
	case listed != nil:
	case !s.hasRoom(o.Ending):
		s.unlisted[o.Key] = true
		return
	default:
		s.text += len(o.Stdout) + len(o.Stderr)
		if o.Ending == Finished {
			s.finished++
		}
	}
	s.outcomes[o.Key] = &o.Outcome
}

// hasRoom is always true of the first outcome to end in some way.
func (s *search) hasRoom(ending Ending) bool {
	if ending == Finished {
		return !s.isFull()
	}
	return len(s.outcomes)-s.finished < maxOutcomes && s.text <= maxText || !s.lists(ending)
}

func (s *search) lists(ending Ending) bool {
	for _, o := range s.outcomes {
		if o.Ending == ending {
			return true
		}
	}
	return false
}

func (s *search) report(goesOn bool) *Report {
	e := s.program.Experiment
	report := &Report{
		Python: e.Python, Schedules: max(s.schedules, 1), Spent: min(float64(s.spent)/float64(s.options.Schedules), 1), Unlisted: len(s.unlisted),
	}
	report.Bytes = int64(s.agenda.bytes + s.text)
	for _, w := range s.workers {
		if w.machine != nil {
			report.Bytes += w.machine.Bytes()
		}
	}
	for _, o := range s.outcomes {
		if o.Link == "" {
			o.link(e)
		}
		report.Outcomes = append(report.Outcomes, *o)
	}
	slices.SortFunc(report.Outcomes, compareOutcomes)
	n := report.Schedules
	switch {
	case goesOn:
		report.Extent = words.New("search.so_far", n)
	case s.hasLimit:
		report.Extent = words.New("search.limit", n)
	case s.tooLong:
		report.Extent = words.New("search.too_long", n, maxSteps, maxThreads)
	case s.agenda.size > 0:
		report.Extent = words.New("search.budget", n, s.agenda.size)
	case s.heedsClock:
		report.Extent = words.New("search.clock", n)
	default:
		report.Complete, report.Extent = true, words.New("search.complete", n)
	}
	if !goesOn && s.program.Imports("random") {
		report.Extent = report.Extent.Then(words.New("search.random"))
	}
	return report
}

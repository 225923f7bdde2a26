package diagnosis

import (
	"strconv"

	"gilscope/internal/words"
	"gilscope/trace"
)

// throttling adds up the time in the range for which a CPU quota stopped some thread.
type throttling struct {
	until          trace.Time // the end of the latest period
	total, longest trace.Time
}

func (x *Examiner) throttled(e *trace.Event) {
	q := &x.throttling
	end := e.At + trace.Time(e.Value)
	if end > q.until {
		q.until = end
		q.total += x.clamp(end) - x.now
		q.longest = max(q.longest, trace.Time(e.Value))
	}
}

// quota looks for a CPU quota that the program kept using up.
func (h *hearing) quota() *suspicion {
	q := h.throttling
	// The run may end before the period does.
	lost := q.total - max(h.clamp(q.until)-h.now, 0)
	if share(lost, h.time) < noticeableShare {
		return nil
	}
	cores := share(h.meta.CPUQuota, h.meta.CPUPeriod)
	what := words.New("verdict.quota", strconv.FormatFloat(cores, 'g', 4, 64), Percent(share(lost, h.time)), q.longest)
	return &suspicion{Charge: charge(Quota, what), lost: lost}
}

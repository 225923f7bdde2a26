package diagnosis

import (
	"context"
	"errors"

	"gilscope/trace"
)

// Examine judges the range of a run that replay writes, and reads no further than it must.
func Examine(ctx context.Context, replay func(trace.Sink) error, from, to trace.Time) (*Diagnosis, error) {
	x := New(from, to)
	if err := replay(impatient{x, ctx}); err != nil && !errors.Is(err, errEnough) {
		return nil, err
	}
	return x.Finish(), nil
}

var errEnough = errors.New("the range has been read")

// impatient stops a replay once the rest of it cannot matter.
type impatient struct {
	*Examiner
	ctx context.Context
}

func (x impatient) Write(events []trace.Event) error {
	_ = x.Examiner.Write(events) // it never fails
	if x.at-sampleLag <= x.to {
		return x.ctx.Err()
	}
	for i := range x.gils {
		// Only the end of a hold tells where it was made.
		g := &x.gils[i]
		if g.holder != trace.NoThread && g.taken < x.to {
			return x.ctx.Err()
		}
	}
	// Only its end tells a long wait from a deadlock.
	if x.stuckSince() < x.to {
		return x.ctx.Err()
	}
	return errEnough
}

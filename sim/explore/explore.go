package explore

import (
	"context"
	"errors"

	"gilscope/sim/spec"
)

// MaxMemory bounds the objects of a program under a chosen schedule.
const MaxMemory = 32 << 20

// Run explores an experiment's program on its version. progress, which may be nil, hears of each batch of schedules.
func Run(ctx context.Context, e *spec.Experiment, options Options, progress func(*Report)) (*Report, error) {
	return nil, errors.ErrUnsupported
}

// At follows an experiment's schedule, or with none runs until there are two threads. It uses only the options' Do.
func At(ctx context.Context, e *spec.Experiment, options Options) (*Position, error) {
	return nil, errors.ErrUnsupported
}

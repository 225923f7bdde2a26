package fidelity

import (
	"context"

	"gilscope/sim/spec"
)

// With these, a calibration takes about a minute on two cores: half to measure and half to search.
const (
	calibrationRuns   = 3
	calibrationRounds = 16
)

// Calibrate returns the costs that fit the figures of MeasureCalibration.
func Calibrate(ctx context.Context, s Sample) (map[string]spec.Duration, error) {
	return Predictor{Seeds: 1, Brief: true}.Fit(ctx, s.Cases, calibrationRounds)
}

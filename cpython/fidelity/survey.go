package fidelity

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/load"
)

// A Survey is everything that was measured on one machine. Each case carries its
// experiment, so a stored survey can be compared and fitted again anywhere.
type Survey struct {
	Machine     string
	Runs        int
	Calibration Sample
	Studied     Sample
	HeldOut     Sample `yaml:"held_out"`
	Lessons     Sample
}

// Survey measures every case that the fidelity page shows of this machine.
func (m Measurer) Survey(ctx context.Context) (s Survey, err error) {
	s.Machine, s.Runs = load.Describe(ctx), m.Runs
	s.Calibration, err = m.MeasureCalibration(ctx)
	if err != nil {
		return s, err
	}
	s.Lessons, err = m.MeasureLessons(ctx)
	if err != nil {
		return s, err
	}
	s.HeldOut, err = m.measureFile(ctx, "held-out")
	if err != nil {
		return s, err
	}
	s.Studied, err = m.measureFile(ctx, "studied")
	return s, err
}

// Write stores the survey as YAML, with a line for each case.
func (s Survey) Write(out io.Writer) error {
	const heading = "# Written by gilscope verify --save. Each real figure is [median, least, most].\n"
	if _, err := io.WriteString(out, heading); err != nil {
		return err
	}
	encoder := yaml.NewEncoder(out)
	encoder.SetIndent(2)
	return errors.Join(encoder.Encode(s), encoder.Close())
}

// ReadSurvey reads what Write wrote.
func ReadSurvey(in io.Reader) (s Survey, err error) {
	const mostBytes = 4 << 20
	data, err := io.ReadAll(io.LimitReader(in, mostBytes+1))
	if err != nil {
		return s, err
	}
	if len(data) > mostBytes {
		return s, errors.New("it is larger than 4 MiB")
	}
	if err := yaml.Unmarshal(data, &s); err != nil {
		return s, err
	}
	if len(s.Calibration.Cases) == 0 {
		return s, errors.New("it has no calibration")
	}
	for _, c := range slices.Concat(s.Calibration.Cases, s.Studied.Cases, s.HeldOut.Cases, s.Lessons.Cases) {
		if err := c.check(); err != nil {
			return s, fmt.Errorf("%q: %w", c.Name, err)
		}
	}
	return s, nil
}

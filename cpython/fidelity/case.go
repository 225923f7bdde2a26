// Package fidelity compares the model with real interpreters, and fits a
// machine's costs to their figures.
package fidelity

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"math"
	"slices"

	"go.yaml.in/yaml/v3"

	"gilscope/sim/spec"
)

//go:embed cases/*.yaml
var files embed.FS

// A Case is one figure of one experiment.
type Case struct {
	Name   string
	Figure Figure
	Real   Measurement
	// Pins names the cost that this figure measures directly, if there is one.
	Pins       string `yaml:",omitempty"`
	Experiment *spec.Experiment

	// published is true of a figure that some other program measured, and not the experiment's own.
	published bool
}

// MarshalYAML writes the case on one line.
func (c Case) MarshalYAML() (any, error) {
	type fields Case
	var node yaml.Node
	err := node.Encode(fields(c))
	node.Style = yaml.FlowStyle
	return &node, err
}

func (c Case) check() error {
	switch {
	case c.Experiment == nil:
		return errors.New("it has no experiment")
	case !c.Figure.suits(c.Experiment):
		return fmt.Errorf("its experiment has no figure %q", c.Figure)
	case c.Pins != "" && !slices.Contains(spec.CostNames(), c.Pins):
		return fmt.Errorf("no cost is called %q", c.Pins)
	case !(0 <= c.Real.Least && c.Real.Least <= c.Real.Median && c.Real.Median <= c.Real.Most):
		return errors.New("its real figure is not [median, least, most]")
	}
	return nil
}

// A Measurement is the median of several runs, and their range.
type Measurement struct{ Median, Least, Most float64 }

// Wide reports whether the runs disagree too much for their median to be a target.
func (m Measurement) Wide() bool { return m.Most-m.Least > m.Median/4 }

// UnmarshalYAML reads a number, or [median, least, most].
func (m *Measurement) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		err := node.Decode(&m.Median)
		m.Least, m.Most = m.Median, m.Median
		return err
	}
	var values [3]float64
	err := node.Decode(&values)
	*m = Measurement{values[0], values[1], values[2]}
	return err
}

// MarshalYAML writes [median, least, most].
func (m Measurement) MarshalYAML() (any, error) {
	const digits = 5
	return []float64{rounded(m.Median, digits), rounded(m.Least, digits), rounded(m.Most, digits)}, nil
}

// Error is how far a prediction is off, as a share of the median or, for a wide
// measurement, of the nearer end of its range.
func (m Measurement) Error(predicted float64) float64 {
	target := m.Median
	if m.Wide() {
		target = min(max(predicted, m.Least), m.Most)
	}
	if predicted == target {
		return 0
	}
	if target == 0 {
		return math.Inf(1)
	}
	return predicted/target - 1
}

// A row of a file gives a case for each version that it has a figure for, or names.
type row struct {
	Name string
	// It has an experiment of its own, or one of workloads.yaml's with edits.
	Experiment *spec.Experiment
	Workload   string
	Edits      []string
	Figure     Figure
	Pins       string
	Real       map[spec.Profile]Measurement
	Versions   []spec.Profile
}

// Load returns the cases of one of the files under cases/, on the given machine profile.
func Load(file, machine string) ([]Case, error) {
	var workloads map[string]*spec.Experiment
	var rows []row
	if err := errors.Join(read("workloads", &workloads), read(file, &rows)); err != nil {
		return nil, err
	}
	var cases []Case
	for _, r := range rows {
		for _, profile := range spec.Profiles() {
			measured, listed := r.Real[profile]
			if !listed && !slices.Contains(r.Versions, profile) {
				continue
			}
			edits := append([]string{"python=" + string(profile), "machine=" + machine}, r.Edits...)
			experiment, err := cmp.Or(r.Experiment, workloads[r.Workload]).With(edits...)
			if err != nil {
				return nil, fmt.Errorf("%s: %s: %w", file, r.Name, err)
			}
			c := Case{Name: r.Name, Experiment: experiment, Figure: r.Figure, Pins: r.Pins, Real: measured}
			c.published = listed
			own := r.Pins + "_" + string(profile.Behaviour().SpeedOf)
			if slices.Contains(spec.CostNames(), own) {
				c.Pins = own
			}
			if err := c.check(); err != nil {
				return nil, fmt.Errorf("%s: %s: %w", file, r.Name, err)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

func read(file string, into any) error {
	data, err := files.ReadFile("cases/" + file + ".yaml")
	if err != nil {
		return err
	}
	return yaml.Unmarshal(data, into)
}

package cli

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace/diagnosis"
)

// A condition makes a report fail. It says why, or nothing if the report passes.
type condition func(*diagnosis.Diagnosis) words.Message

// A checkedFigure is a time in seconds or, if isShare, a share of the time judged. It is nil if the trace does not have it.
type checkedFigure struct {
	isShare bool
	of      func(*diagnosis.Diagnosis) *float64
}

var checkedFigures = map[string]checkedFigure{
	"worst_wait": {of: func(d *diagnosis.Diagnosis) *float64 {
		if d.Worst == nil {
			return new(0.0)
		}
		return new(d.Worst.Range.End - d.Worst.Range.Start)
	}},
	"gil_wait": {isShare: true, of: func(d *diagnosis.Diagnosis) *float64 { return new(d.Waited / (d.Range.End - d.Range.Start)) }},
	"job_p50":  {of: ofSlowestGroup(func(g diagnosis.Group) *float64 { return g.Latency.P50 })},
	"job_p99":  {of: ofSlowestGroup(func(g diagnosis.Group) *float64 { return g.Latency.P99 })},
	"job_max":  {of: ofSlowestGroup(func(g diagnosis.Group) *float64 { return g.Latency.Max })},
}

func ofSlowestGroup(latency func(diagnosis.Group) *float64) func(*diagnosis.Diagnosis) *float64 {
	return func(d *diagnosis.Diagnosis) (most *float64) {
		for _, g := range d.Groups {
			if g.TakesWork && (most == nil || *latency(g) > *most) {
				most = latency(g)
			}
		}
		return most
	}
}

func parseConditions(texts []string) (conditions []condition, err error) {
	for _, text := range texts {
		name, value, compares := strings.Cut(text, ">")
		name = strings.ToLower(strings.TrimSpace(name))
		parse := causeCondition
		if compares {
			parse = figureCondition
		}
		c, err := parse(name, strings.TrimSpace(value))
		if err != nil {
			return nil, badInput("cli.bad_flag", "fail-if", err)
		}
		conditions = append(conditions, c)
	}
	return conditions, nil
}

func causeCondition(name, _ string) (condition, error) {
	wanted := diagnosis.Cause(strings.ReplaceAll(name, "_", "-"))
	if wanted != "any" && !slices.Contains(diagnosis.Problems, wanted) {
		return nil, words.Error("report.unknown_cause", name, words.List(diagnosis.Problems))
	}
	return func(d *diagnosis.Diagnosis) words.Message {
		for _, found := range append([]diagnosis.Conclusion{d.Verdict.Conclusion}, d.Verdict.Also...) {
			if found.Cause == wanted || wanted == "any" && found.Cause != diagnosis.Nothing {
				return words.New("report.has_cause", found.Cause)
			}
		}
		return words.Message{}
	}, nil
}

func figureCondition(name, value string) (condition, error) {
	figure, known := checkedFigures[strings.ReplaceAll(name, "-", "_")]
	if !known {
		return nil, words.Error("report.unknown_figure", name, words.List(slices.Sorted(maps.Keys(checkedFigures))))
	}
	limit, err := figure.parse(value)
	return func(d *diagnosis.Diagnosis) words.Message {
		got := figure.of(d)
		switch {
		case got == nil:
			return words.New("report.no_figure", name)
		case *got <= limit:
			return words.Message{}
		case figure.isShare:
			return words.New("report.over_limit", name, diagnosis.Percent(*got), value)
		}
		return words.New("report.over_limit", name, words.FormatSeconds(*got), value)
	}, err
}

func (f checkedFigure) parse(value string) (float64, error) {
	if !f.isShare {
		time, err := spec.ParseDuration(value)
		return float64(time) / 1e9, err
	}
	number, isPercent := strings.CutSuffix(value, "%")
	percent, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if !isPercent || err != nil || !(percent >= 0) {
		return 0, words.Error("report.not_a_share", value)
	}
	return percent / 100, nil
}

// enforce ends a report with exitCheckFailed if any condition holds. A trace that cannot tell passes none.
func (a *app) enforce(conditions []condition, d *diagnosis.Diagnosis) (err error) {
	if len(conditions) > 0 && (d.Verdict.Cause == diagnosis.Unknown || d.Verdict.GIL == diagnosis.Unsure) {
		a.warn("report.fails", words.New("report.cannot_pass"))
		return exitCode(exitCheckFailed)
	}
	for _, holds := range conditions {
		why := holds(d)
		if !why.IsZero() {
			a.warn("report.fails", why)
			err = exitCode(exitCheckFailed)
		}
	}
	return err
}

package lesson

import (
	"bytes"
	"slices"
	"sync"

	"gilscope/sim/spec"
)

// programVariants are the variants that simulate a program.
var programVariants = sync.OnceValue(func() (variants []Variant) {
	for _, l := range All() {
		for _, v := range l.Variants {
			if v.Experiment.Program != "" {
				variants = append(variants, v)
			}
		}
	}
	return variants
})

// BuiltIn returns the course's own copy of a program, if some variant has exactly that text.
func BuiltIn(program spec.Source) (own spec.Source, found bool) {
	if program == "" {
		return "", false
	}
	for _, v := range programVariants() {
		if v.Experiment.Program == program {
			return v.Experiment.Program, true
		}
	}
	return "", false
}

// AsSteps returns the steps that stand for a variant's program. Any other experiment comes back as it is.
func AsSteps(e *spec.Experiment) *spec.Experiment {
	if e.Program == "" {
		return e
	}
	for _, v := range programVariants() {
		if v.Steps != nil && v.Experiment.Program == e.Program && bytes.Equal(v.Experiment.YAML(), e.YAML()) {
			return v.Steps
		}
	}
	return e
}

// FormFor is AsSteps if one of some settings, or edits of them, is of a kind that only steps have.
func FormFor(e *spec.Experiment, settings ...string) *spec.Experiment {
	if slices.ContainsFunc(settings, func(setting string) bool { return isAboutSteps(e.PathOf(setting)) }) {
		return AsSteps(e)
	}
	return e
}

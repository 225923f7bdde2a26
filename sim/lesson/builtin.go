package lesson

import (
	"reflect"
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

// AsSteps returns the steps that stand for a variant's program, with any settings that the reader
// has changed, such as the cores. Any other experiment comes back as it is.
func AsSteps(e *spec.Experiment) *spec.Experiment {
	if e.Program == "" {
		return e
	}
	var nearest Variant
	var fewest []int
	for _, v := range programVariants() {
		if v.Experiment.Program != e.Program {
			continue
		}
		if changed := differingFields(v.Experiment, e); nearest.Experiment == nil || len(changed) < len(fewest) {
			nearest, fewest = v, changed
		}
	}
	if nearest.Steps == nil || len(e.Schedule) > 0 {
		return e
	}
	steps := *nearest.Steps
	for _, field := range fewest {
		reflect.ValueOf(&steps).Elem().Field(field).Set(reflect.ValueOf(*e).Field(field))
	}
	// An interval that only the steps have is one that the program sets itself, whatever the reader chose.
	if nearest.Steps.SwitchInterval != nearest.Experiment.SwitchInterval {
		steps.SwitchInterval = nearest.Steps.SwitchInterval
	}
	checked, err := steps.Check()
	if err != nil {
		return e
	}
	return checked
}

// differingFields lists, by index, the fields in which two experiments differ.
func differingFields(a, b *spec.Experiment) (fields []int) {
	x, y := reflect.ValueOf(*a), reflect.ValueOf(*b)
	for i := range x.NumField() {
		if !reflect.DeepEqual(x.Field(i).Interface(), y.Field(i).Interface()) {
			fields = append(fields, i)
		}
	}
	return fields
}

// FormFor is AsSteps if one of some settings, or edits of them, is of a kind that only steps have.
func FormFor(e *spec.Experiment, settings ...string) *spec.Experiment {
	if slices.ContainsFunc(settings, func(setting string) bool { return isAboutSteps(e.PathOf(setting)) }) {
		return AsSteps(e)
	}
	return e
}

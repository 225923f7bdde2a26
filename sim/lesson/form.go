package lesson

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/spec"
)

// A form says how to make a variant, as a program and as steps.
type form struct {
	// Experiment has the settings, and either steps or a program.
	Experiment *spec.Experiment
	// A Program is simulated with those settings. A Listing is only shown, while the steps are simulated.
	Program, Listing spec.Source
	// Lines gives, for a step's path, some text that only its line of the Listing has.
	Lines map[string]string
	// Replace changes texts of the program or listing, before the edits.
	Replace []replacement
	// With has edits as for --set. Each goes to the steps, to the program, or to both, by what it names.
	With []string
	// ProgramWith and StepsWith have edits for that form alone.
	ProgramWith []string `yaml:"program_with"`
	StepsWith   []string `yaml:"steps_with"`
	// NoSteps is true if the steps do not stand for this program.
	NoSteps bool `yaml:"no_steps"`
}

type replacement struct{ Old, New string }

// over adds a variant's form to the one that it starts from.
func (f form) over(base form) form {
	if f.Experiment != nil {
		base = form{Program: base.Program, Listing: base.Listing}
	}
	if f.Experiment != nil && f.Experiment.Program != "" {
		base = form{}
	}
	if f.Program != "" || f.Listing != "" {
		base.Program, base.Listing, base.Replace = f.Program, f.Listing, nil
	}
	if f.Lines != nil {
		base.Lines = f.Lines
	}
	base.Experiment = cmp.Or(f.Experiment, base.Experiment)
	base.Replace = slices.Concat(base.Replace, f.Replace)
	base.With = slices.Concat(base.With, f.With)
	base.ProgramWith = slices.Concat(base.ProgramWith, f.ProgramWith)
	base.StepsWith = slices.Concat(base.StepsWith, f.StepsWith)
	base.NoSteps = base.NoSteps || f.NoSteps
	return base
}

var stepsSetting = regexp.MustCompile(`(?i)^\s*(threads[.\[]|(?-i:threads)\s*(=|$)|(counters|queues|arrivals)\b)`)

// isAboutSteps reports whether a setting, or an edit of one, is of a kind that no program has.
func isAboutSteps(edit string) bool { return stepsSetting.MatchString(edit) }

func isAboutProgram(edit string) bool {
	setting, _, _ := strings.Cut(edit, "=")
	return spec.NamesConstant(setting) || strings.HasPrefix(setting, "calls")
}

func (f form) build(v *Variant, comments map[string]words.Text) (err error) {
	if f.Experiment.Program == "" && !f.NoSteps {
		v.Steps, err = f.Experiment.With(append(slices.DeleteFunc(slices.Clone(f.With), isAboutProgram), f.StepsWith...)...)
		if err != nil {
			return err
		}
	}
	program, err := f.program()
	if err != nil {
		return err
	}
	v.Experiment, v.Listing = program, translated(string(program.Program), comments)
	if f.Listing == "" {
		return nil
	}
	if v.Steps == nil {
		return errors.New("a listing needs steps")
	}
	v.Experiment = v.Steps
	v.Lines, err = linesOf(string(program.Program), f.Lines)
	return err
}

// program makes the experiment that runs the program or the listing.
func (f form) program() (*spec.Experiment, error) {
	e := *f.Experiment
	e.Program = cmp.Or(f.Program, e.Program, f.Listing)
	e.Threads, e.Counters, e.Queues, e.Arrivals = nil, nil, nil, nil
	for _, r := range f.Replace {
		if !strings.Contains(string(e.Program), r.Old) {
			return nil, fmt.Errorf("there is no %q to replace", r.Old)
		}
		e.Program = spec.Source(strings.ReplaceAll(string(e.Program), r.Old, r.New))
	}
	return e.With(append(slices.DeleteFunc(slices.Clone(f.With), isAboutSteps), f.ProgramWith...)...)
}

func linesOf(listing string, marks map[string]string) (map[string]int, error) {
	lines := map[string]int{}
	for path, text := range marks {
		if n := strings.Count(listing, text); n != 1 {
			return nil, fmt.Errorf("the listing has %q %d times", text, n)
		}
		before, _, _ := strings.Cut(listing, text)
		lines[path] = 1 + strings.Count(before, "\n")
	}
	return lines, nil
}

var comment = regexp.MustCompile(`(?m)(?:^|[ ])# (.*)$`)

// translated gives a listing in each language.
func translated(listing string, comments map[string]words.Text) words.Text {
	text := words.Text{}
	for _, language := range words.Languages {
		text[language] = comment.ReplaceAllStringFunc(listing, func(found string) string {
			before, english, _ := strings.Cut(found, "# ")
			return before + "# " + cmp.Or(comments[english][language], english)
		})
	}
	return text
}

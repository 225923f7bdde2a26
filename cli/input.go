package cli

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gilscope/internal/filetype"
	"gilscope/internal/words"
	"gilscope/sim"
	"gilscope/sim/lesson"
	"gilscope/sim/model"
	"gilscope/sim/spec"
	"gilscope/sim/template"
)

// input reads an INPUT: an experiment, or a trace file. Call done once the job has run.
func (a *app) input(name string) (job sim.Job, done func(), err error) {
	job, done, err = a.bareInput(name)
	if err == nil && a.callsFile != "" {
		job.Text = ""
		job.Experiment, err = a.withCalls(job.Experiment)
	}
	return job, done, err
}

// bareInput is input without --calls.
func (a *app) bareInput(name string) (job sim.Job, done func(), err error) {
	if info, err := os.Stat(name); name != "-" && (err != nil || info.IsDir()) {
		job.Experiment, err = a.namedExperiment(name, err)
		return job, func() {}, err
	}
	file, err := a.open(name)
	if err != nil {
		return job, func() {}, sim.InputError{Err: err}
	}
	job, err = jobIn(file.name, file)
	if err != nil {
		file.Close()
		return job, func() {}, err
	}
	return job, file.Close, nil
}

// experiment reads an EXPERIMENT, and applies edits such as "cores=1".
func (a *app) experiment(name string, edits ...string) (*spec.Experiment, error) {
	job, done, err := a.input(name)
	if err != nil {
		return nil, err
	}
	done()
	if job.Experiment == nil {
		return nil, badInput("cli.is_trace", name)
	}
	return edited(job.Experiment, edits)
}

// edited applies the edits of --set. Those about steps turn a lesson's program into its steps first.
func edited(experiment *spec.Experiment, edits []string) (*spec.Experiment, error) {
	if len(edits) == 0 {
		return experiment, nil
	}
	experiment, err := lesson.FormFor(experiment, edits...).With(edits...)
	if err != nil {
		return nil, words.Error("cli.bad_set", err)
	}
	return experiment, nil
}

func jobIn(name string, file io.Reader) (sim.Job, error) {
	buffered := bufio.NewReaderSize(file, spec.MaxBytes+1)
	head, err := buffered.Peek(spec.MaxBytes + 1)
	if err != nil && !errors.Is(err, io.EOF) {
		return sim.Job{}, badInput("words.about", name, err)
	}
	found := filetype.Of(head)
	if isProgram(name) || found == filetype.Program {
		experiment, err := spec.ParseProgram(head)
		if err != nil {
			return sim.Job{}, words.Error("words.about", name, err)
		}
		return sim.Job{Experiment: experiment}, nil
	}
	if found == filetype.Trace || found == filetype.Binary {
		return sim.Job{File: buffered}, nil
	}
	experiment, err := spec.Parse(head)
	if err != nil {
		return sim.Job{}, words.Error("words.about", name, err)
	}
	return sim.Job{Experiment: experiment, Text: string(filetype.Text(head))}, nil
}

// namedExperiment reads a link, a template's id, or a lesson's with perhaps "/" and a variant's.
// notFile says why the name is no file's, and is nil for a directory.
func (a *app) namedExperiment(name string, notFile error) (*spec.Experiment, error) {
	id, variant := lessonNamed(name)
	if l, found := lesson.Find(id); found {
		var ids []string
		for _, v := range l.Variants {
			if variant == "" || strings.EqualFold(variant, v.ID) {
				return v.Experiment, nil
			}
			ids = append(ids, v.ID)
		}
		return nil, badInput("cli.no_such_variant", l.ID, variant, strings.Join(ids, ", "))
	}
	if t, found := template.Find(name); found {
		return spec.Parse([]byte(t.YAML))
	}
	fields := spec.LinkFields(name)
	switch {
	case strings.Contains(name, "://") || fields.Get("x") != "" || fields.Get("f") != "":
		link, err := spec.ParseLink(name)
		if err == nil && link.Model != model.Version {
			a.warn("cli.other_model", link.Model, model.Version)
		}
		return link.Experiment, err
	case notFile == nil:
		return nil, badInput("cli.is_directory", name)
	case os.IsNotExist(notFile):
		return nil, badInput("cli.unknown_input", name, hint(id, append(lesson.IDs(), templateIDs()...), "cli.see_lessons"))
	}
	return nil, sim.InputError{Err: notFile}
}

// lessonNamed reads a name as a lesson's id and a variant's: "ID/VARIANT", or a link that holds only those.
func lessonNamed(name string) (id, variant string) {
	fields := spec.LinkFields(name)
	if !fields.Has("lesson") || fields.Has("x") {
		id, variant, _ = strings.Cut(strings.ToLower(name), "/")
		return id, variant
	}
	id = strings.ToLower(fields.Get("lesson"))
	if l, found := lesson.Find(id); found {
		if beat, found := beatNamed(l, name); found {
			return id, beat.Variant
		}
	}
	return id, fields.Get("variant")
}

// beatNamed finds the slide of a link: a lecture's beat, or the step of a student alone.
func beatNamed(l *lesson.Lesson, link string) (*lesson.Beat, bool) {
	fields := spec.LinkFields(link)
	return l.Beat(cmp.Or(fields.Get("beat"), fields.Get("step")))
}

// hint names the choice that a mistyped word stands for, or else gives other advice.
func hint(word string, choices []string, otherwise words.ID) words.Message {
	if near, found := spec.Nearest(word, choices); found {
		return words.New("spec.did_you_mean", near)
	}
	return words.New(otherwise)
}

// completeInput offers the lessons. The shell offers files if none matches.
func completeInput(_ *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	for _, l := range lesson.All() {
		if len(args) == 0 && strings.HasPrefix(l.ID, typed) {
			ids = append(ids, cobra.CompletionWithDesc(l.ID, l.Title.String()))
		}
	}
	return ids, cobra.ShellCompDirectiveDefault
}

// editFlag adds --set, --calls and --profile to a command that takes an EXPERIMENT.
func (a *app) editFlag(command *cobra.Command, edits *[]string) {
	command.Flags().StringArrayVar(edits, "set", nil, "change a `setting=value`, such as cores=1 or threads.hog.count=4; may be repeated")
	a.callsFlag(command)
	a.profileFlag(command, func(costs map[string]spec.Duration) {
		for _, name := range slices.Sorted(maps.Keys(costs)) {
			*edits = append(*edits, fmt.Sprintf("costs.%s=%v", name, costs[name]))
		}
	})
}

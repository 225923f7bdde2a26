package lesson

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// A Runner runs an experiment on the model.
type Runner func(context.Context, *spec.Experiment, trace.Sink) error

// Open runs every variant, and returns a copy of the lesson with its figures
// filled in and its views placed.
func (l *Lesson) Open(ctx context.Context, run Runner) (*Lesson, error) {
	opened, _, err := l.open(ctx, run)
	if err != nil {
		return nil, fmt.Errorf("lesson %s: %w", l.ID, err)
	}
	return opened, nil
}

func (l *Lesson) open(ctx context.Context, run Runner) (*Lesson, *results, error) {
	opened := *l
	opened.Variants, opened.Beats = slices.Clone(l.Variants), slices.Clone(l.Beats)
	opened.Question.Choices = slices.Clone(l.Question.Choices)
	found := &results{figures: l.figures, summaries: map[string]any{}}
	var events trace.Trace
	for i := range opened.Variants {
		v := &opened.Variants[i]
		events.Events = events.Events[:0]
		if err := run(ctx, v.Experiment, &events); err != nil {
			return nil, nil, err
		}
		summary := analysis.Summarize(&events)
		if summary.Partial {
			return nil, nil, fmt.Errorf("variant %s did not run to its end", v.ID)
		}
		if err := errors.Join(found.add(v.ID, summary), opened.placeViews(v, &events, summary)); err != nil {
			return nil, nil, fmt.Errorf("variant %s: %w", v.ID, err)
		}
	}
	return &opened, found, opened.fill(found)
}

// placeViews places a variant's own view, and those of the beats that show it.
// A beat of two variants gets a view that covers both.
func (l *Lesson) placeViews(v *Variant, events *trace.Trace, summary *analysis.Summary) (err error) {
	v.View, err = v.anchor.place(events, summary)
	for i := 0; i < len(l.Beats) && err == nil; i++ {
		beat := &l.Beats[i]
		if beat.Variant != v.ID && beat.Beside != v.ID {
			continue
		}
		var view View
		view, err = beat.anchor.place(events, summary)
		if beat.View.To > 0 {
			view = beat.anchor.view(min(view.From, beat.View.From), max(view.To, beat.View.To))
		}
		beat.View = view
	}
	return err
}

var placeholder = regexp.MustCompile(`\{\w+\}`)

// fill puts figures in place of their names, and lists beside each caption those that it cites.
func (l *Lesson) fill(found *results) (err error) {
	filled := func(text words.Text) words.Text {
		text = maps.Clone(text)
		for language := range text {
			text[language] = placeholder.ReplaceAllStringFunc(text[language], func(name string) string {
				figure, fault := found.text(name[1 : len(name)-1])
				err = errors.Join(err, fault)
				return figure
			})
		}
		return text
	}
	shown := func(text words.Text, more []string) []Reading {
		figures, fault := found.shown(append(namesIn(text.String()), more...))
		err = errors.Join(err, fault)
		return figures
	}
	l.Explanation = filled(l.Explanation)
	for i := range l.Question.Choices {
		l.Question.Choices[i].Why = filled(l.Question.Choices[i].Why)
	}
	for i := range l.Variants {
		v := &l.Variants[i]
		v.Figures, v.Headline = shown(v.Headline, v.moreFigures), filled(v.Headline)
	}
	for i := range l.Beats {
		beat := &l.Beats[i]
		beat.Figures, beat.Caption = shown(beat.Caption, beat.moreFigures), filled(beat.Caption)
	}
	return err
}

func namesIn(text string) (names []string) {
	for _, name := range placeholder.FindAllString(text, -1) {
		names = append(names, name[1:len(name)-1])
	}
	return names
}

// shown works out figures for the screen, each once.
func (r *results) shown(names []string) ([]Reading, error) {
	figures := []Reading{}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			continue
		}
		text, err := r.text(name)
		if err != nil {
			return nil, err
		}
		figures = append(figures, Reading{Name: name, Label: r.figures[name].Label, Text: text})
	}
	return figures, nil
}

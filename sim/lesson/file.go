package lesson

import (
	"cmp"
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
	"gilscope/trace/tile"
)

// A file is a lesson as it is written. docs/contributing/lessons.md describes it.
type file struct {
	Title, Look, Explanation words.Text
	Question                 Question
	// The form is what each variant starts from.
	form `yaml:",inline"`
	// Comments translates the comments of the listings, by their English text.
	Comments map[string]words.Text
	Variants []variantEntry
	// Measured names the variant for the fidelity table, if that is not the first.
	Measured string
	// View and Show serve the variants that give none, and a variant's serve its beats.
	View       anchor
	Show       *tile.Show
	Beats      []beatEntry
	Try        []exerciseEntry
	Challenges []string
	Figures    map[string]figure
	Claims     []formula
}

type variantEntry struct {
	ID              string
	Label, Headline words.Text
	Figures         []string
	// Like names an earlier variant to start from instead.
	Like string
	form `yaml:",inline"`
	View *anchor
	Show *tile.Show
}

type beatEntry struct {
	ID              string
	Number          int
	Caption         words.Text
	Figures         []string
	Variant, Beside string
	View            *anchor
	Show            *tile.Show
}

type exerciseEntry struct {
	Text, Answer words.Text
	Variant      string
	With         []string
	Claim        formula
}

// A figure is a formula, with a label for the screen. One that is not shown can be just the formula.
type figure struct {
	Is    formula
	Label words.Text
}

func (f *figure) UnmarshalYAML(node *yaml.Node) error {
	if node.Kind == yaml.ScalarNode {
		return node.Decode(&f.Is)
	}
	type plain figure
	return node.Decode((*plain)(f))
}

func load(c chapter, id string) *Lesson {
	var f file
	decode(id, &f)
	l := &Lesson{
		ID: id, Chapter: c.Title, Title: f.Title, Look: f.Look, Question: f.Question,
		Explanation: f.Explanation, Challenges: f.Challenges, figures: f.Figures, claims: f.Claims,
	}
	forms := map[string]form{"": f.form}
	for _, entry := range f.Variants {
		base, known := forms[entry.Like]
		if !known {
			must(id, fmt.Errorf("there is no variant %q before %s", entry.Like, entry.ID))
		}
		forms[entry.ID] = entry.over(base)
		v := Variant{
			ID: entry.ID, Label: entry.Label, Headline: entry.Headline, Show: cmp.Or(entry.Show, f.Show),
			anchor: *cmp.Or(entry.View, &f.View), moreFigures: entry.Figures,
		}
		must(id+", variant "+v.ID, forms[v.ID].build(&v, f.Comments))
		l.Variants = append(l.Variants, v)
	}
	first := l.Variants[0]
	l.Question.Variant = l.variant(cmp.Or(l.Question.Variant, first.ID)).ID
	l.measured = cmp.Or(f.Measured, first.ID)
	for _, b := range f.Beats {
		l.variant(cmp.Or(b.Beside, b.Variant))
		l.Beats = append(l.Beats, Beat{
			ID: b.ID, Number: b.Number, Caption: b.Caption, Variant: b.Variant, Beside: b.Beside,
			Show:   cmp.Or(b.Show, l.variant(b.Variant).Show),
			anchor: *cmp.Or(b.View, &l.variant(b.Variant).anchor), moreFigures: b.Figures,
		})
	}
	for _, e := range f.Try {
		from := l.variant(cmp.Or(e.Variant, first.ID))
		l.Try = append(l.Try, Exercise{Text: e.Text, Answer: e.Answer, Variant: from.ID, edits: e.With, claim: e.Claim})
	}
	return l
}

func (l *Lesson) variant(id string) *Variant {
	i := slices.IndexFunc(l.Variants, func(v Variant) bool { return v.ID == id })
	if i < 0 {
		must(l.ID, fmt.Errorf("there is no variant %q", id))
	}
	return &l.Variants[i]
}

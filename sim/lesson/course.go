package lesson

import (
	"bytes"
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
	"gilscope/sim/spec"
)

//go:embed data
var data embed.FS

// A chapter is an entry of data/course.yaml.
type chapter struct {
	Title   words.Text
	Lessons []string
}

// A file is a lesson as it is written.
type file struct {
	Title, Look, Explanation words.Text
	Question                 Question
	Python                   string
	// Experiment is what each variant starts from.
	Experiment *spec.Experiment
	Variants   []struct {
		ID    string
		Label words.Text
		// Like names an earlier variant to start from instead, and Experiment gives a new one.
		Like       string
		Experiment *spec.Experiment
		With       []string
		View       *anchor
	}
	// View serves the variants that give none, and a variant's serves its beats.
	View  anchor
	Beats []struct {
		Caption words.Text
		Variant string
		View    *anchor
	}
	Figures map[string]formula
	Claims  []formula
}

// All returns the lessons in the order of the course.
func All() []*Lesson {
	var lessons []*Lesson
	for _, c := range course() {
		for _, id := range c.Lessons {
			lessons = append(lessons, load(c, id))
		}
	}
	return lessons
}

// IDs lists the lessons in the order of the course, without loading them.
func IDs() (ids []string) {
	for _, c := range course() {
		ids = append(ids, c.Lessons...)
	}
	return ids
}

// Find returns the lesson with an id, in any letter case.
func Find(id string) (*Lesson, bool) {
	id = strings.ToLower(id)
	for _, c := range course() {
		if slices.Contains(c.Lessons, id) {
			return load(c, id), true
		}
	}
	return nil, false
}

func course() (chapters []chapter) {
	decode("course", &chapters)
	return chapters
}

// decode reads an embedded file. A fault in one is a bug, which the tests find.
func decode(name string, into any) {
	text, err := data.ReadFile("data/" + name + ".yaml")
	must(name, err)
	decoder := yaml.NewDecoder(bytes.NewReader(text))
	decoder.KnownFields(true)
	must(name, decoder.Decode(into))
}

func must(name string, err error) {
	if err != nil {
		panic(fmt.Sprintf("lesson %s: %v", name, err))
	}
}

func load(c chapter, id string) *Lesson {
	var f file
	decode(id, &f)
	l := &Lesson{
		ID: id, Chapter: c.Title, Title: f.Title, Look: f.Look, Question: f.Question,
		Python: f.Python, Explanation: f.Explanation, figures: f.Figures, claims: f.Claims,
	}
	for _, v := range f.Variants {
		base := cmp.Or(v.Experiment, f.Experiment)
		if v.Like != "" {
			base = l.variant(v.Like).Experiment
		}
		experiment, err := base.With(v.With...)
		must(id+", variant "+v.ID, err)
		l.Variants = append(l.Variants, Variant{ID: v.ID, Label: v.Label, Experiment: experiment, anchor: *cmp.Or(v.View, &f.View)})
	}
	for _, b := range f.Beats {
		l.Beats = append(l.Beats, Beat{Caption: b.Caption, Variant: b.Variant, anchor: *cmp.Or(b.View, &l.variant(b.Variant).anchor)})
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

// Package lesson holds the course. A lesson is data: experiments, words, and
// claims that a test checks. Its figures and views are not written down but
// read from runs, so the text cannot drift from the picture.
package lesson

import (
	"gilscope/internal/words"
	"gilscope/sim/spec"
)

// A Lesson is one topic of the course. Until Open has run it, its texts hold
// placeholders for figures and its views are zero.
type Lesson struct {
	ID string `json:"id"`
	// Chapter is shared by neighbours in the course.
	Chapter words.Text `json:"chapter"`
	Title   words.Text `json:"title"`
	// Look is one sentence on what to look at in the opening view. It has no placeholders.
	Look     words.Text `json:"look"`
	Question Question   `json:"question"`
	// Python is the code that the lesson stands for.
	Python string `json:"python"`
	// Explanation is plain text. Blank lines part paragraphs, and backquotes mark code.
	Explanation words.Text `json:"explanation"`
	// The lesson opens on the first of its Variants.
	Variants []Variant `json:"variants"`
	Beats    []Beat    `json:"beats"`

	// figures names the formulas that texts refer to as {name}.
	figures map[string]formula
	claims  []formula
}

// A Question is put before the answer is shown. In its Text, backquotes mark code.
type Question struct {
	Text    words.Text   `json:"text"`
	Choices []words.Text `json:"choices"`
	// Answer indexes Choices.
	Answer int `json:"answer"`
}

// A Variant is one experiment of a lesson.
type Variant struct {
	ID         string           `json:"id"`
	Label      words.Text       `json:"label"`
	Experiment *spec.Experiment `json:"experiment"`
	View       View             `json:"view"`
	anchor     anchor
}

// A Beat is one slide: a caption over a view of a variant.
type Beat struct {
	Caption words.Text `json:"caption"`
	Variant string     `json:"variant"`
	View    View       `json:"view"`
	anchor  anchor
}

// A View is a stretch of a run, and the speed at which to play it.
type View struct {
	From int64 `json:"from_ns"`
	To   int64 `json:"to_ns"`
	// Speed is seconds of the run for each second of playing.
	Speed float64 `json:"speed"`
}

// Experiment returns the experiment that the lesson opens on.
func (l *Lesson) Experiment() *spec.Experiment { return l.Variants[0].Experiment }

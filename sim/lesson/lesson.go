// Package lesson holds the course. A lesson is data: experiments, words, and
// claims that a test checks. Its figures and views are not written down but
// read from runs, so the text cannot drift from the picture.
package lesson

import (
	"slices"
	"strconv"
	"strings"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace/tile"
)

// A Lesson is one topic of the course. Until Open has run it, its texts hold
// placeholders for figures, its lists of figures are empty and its views are zero.
// In all its texts, backquotes mark code.
type Lesson struct {
	ID string `json:"id"`
	// Chapter is shared by neighbours in the course.
	Chapter words.Text `json:"chapter"`
	Title   words.Text `json:"title"`
	// Look is one sentence on what to look at in the opening view. It has no placeholders.
	Look     words.Text `json:"look"`
	Question Question   `json:"question"`
	// Explanation is plain text. Blank lines part paragraphs.
	Explanation words.Text `json:"explanation"`
	// The lesson opens on the first of its Variants.
	Variants []Variant `json:"variants"`
	Beats    []Beat    `json:"beats"`
	// Try lists things to try in the sandbox, and Challenges the ids of challenges that follow from the lesson.
	Try        []Exercise `json:"try,omitempty"`
	Challenges []string   `json:"challenges,omitempty"`

	// figures names the formulas that texts refer to as {name}.
	figures map[string]figure
	claims  []formula
	// measured is the variant that is compared with real interpreters.
	measured string
}

// A Question is put before the answer is shown.
type Question struct {
	Text words.Text `json:"text"`
	// Variant is the one whose listing stands beside the question.
	Variant string   `json:"variant"`
	Choices []Choice `json:"choices"`
	// Answer indexes Choices.
	Answer int `json:"answer"`
}

// A Choice is one answer to a question. Why says why it is wrong, or why it is right.
type Choice struct {
	Text words.Text `json:"text"`
	Why  words.Text `json:"why,omitempty"`
}

// A Variant is one experiment of a lesson.
type Variant struct {
	ID    string     `json:"id"`
	Label words.Text `json:"label"`
	// Headline is one sentence on what its run shows, and Figures are those that it cites.
	Headline words.Text `json:"headline,omitempty"`
	Figures  []Reading  `json:"figures"`
	// Experiment is what gets simulated: the listing itself, or else steps.
	Experiment *spec.Experiment `json:"experiment"`
	// Steps is the variant as steps, for the engines and edits that take no program. Not every variant has one.
	Steps *spec.Experiment `json:"steps,omitempty"`
	// Listing is a whole program. Its languages differ only in their comments, so their lines match.
	Listing words.Text `json:"listing"`
	// Lines is for an Experiment of steps. It gives the line of the listing, from 1, for a step's
	// path, such as "threads[0].steps[1]". A step that it lacks has the line of the step around it.
	Lines map[string]int `json:"lines,omitempty"`
	View  View           `json:"view"`
	// Show is the picture that its sandbox opens with. Left out, everything is drawn.
	Show *tile.Show `json:"show,omitempty"`

	anchor      anchor
	moreFigures []string
}

// A Beat is one slide: a caption over a view of a variant.
type Beat struct {
	// ID names the slide in links and courses. It is never a number.
	ID string `json:"id"`
	// Number is what names it in links such as beat=2, and in courses of format 1. It
	// is not its place in the lesson, and not every slide has one.
	Number  int        `json:"number,omitempty"`
	Caption words.Text `json:"caption"`
	// Figures are for the screen. They include all that the caption cites.
	Figures []Reading `json:"figures"`
	Variant string    `json:"variant"`
	// Beside is a second variant, drawn below the first on the same time axis.
	Beside string `json:"beside,omitempty"`
	View   View   `json:"view"`
	// Show chooses what is drawn. Left out, everything is.
	Show *tile.Show `json:"show,omitempty"`

	anchor      anchor
	moreFigures []string
}

// A Reading is a figure from a lesson's runs, written as the lesson's texts write it.
type Reading struct {
	Name  string     `json:"name"`
	Label words.Text `json:"label"`
	Text  string     `json:"text"`
}

// An Exercise is something to try, starting from a variant. Its Answer is shown on request.
type Exercise struct {
	Text    words.Text `json:"text"`
	Variant string     `json:"variant"`
	Answer  words.Text `json:"answer,omitempty"`

	// edits do what the text asks, and claim is what a test then finds, of the run "it".
	edits []string
	claim formula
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

// Measured returns the steps that stand for the lesson in the fidelity table, or nil if it has none.
func (l *Lesson) Measured() *spec.Experiment { return l.variant(l.measured).Steps }

// Beat finds the slide that a link names, by its ID or its Number.
func (l *Lesson) Beat(name string) (*Beat, bool) {
	number, _ := strconv.Atoi(name)
	i := slices.IndexFunc(l.Beats, func(b Beat) bool { return strings.EqualFold(b.ID, name) || number > 0 && b.Number == number })
	if i < 0 {
		return nil, false
	}
	return &l.Beats[i], true
}

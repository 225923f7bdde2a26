// Package wire defines what the server and its clients say to each other. The
// page's web/src/wire.ts is generated from it; docs/reference/api.md is the manual.
package wire

//go:generate go run ./typescript ../..

import (
	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/analysis"
)

// Code sorts problems by what a client can do about them.
type Code string

// The codes.
const (
	BadInput  Code = "bad-input"
	TooLarge  Code = "too-large"
	NotFound  Code = "not-found"
	Forbidden Code = "forbidden"
	Busy      Code = "busy"
	Failed    Code = "failed"
)

// A Problem is the body of every HTTP error, and of the socket's error message.
type Problem struct {
	Code Code `json:"code"`
	// Message is the whole sentence, with the place in it.
	Message string `json:"message"`
	// Cause is the message without its place, for an editor that marks the place itself.
	Cause string `json:"cause,omitempty"`
	// Texts and CauseTexts have those two in every language.
	Texts      words.Message `json:"texts,omitzero"`
	CauseTexts words.Message `json:"cause_texts,omitzero"`
	// Line and Column count from 1.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// InProgram is true if they count in the Python program, rather than in the text around it.
	InProgram bool `json:"in_program,omitempty"`
	// Call names one of the program's that needs steps to stand in for it.
	Call string `json:"call,omitempty"`
	// Path is, for example, "threads[1].steps[0].io".
	Path string `json:"path,omitempty"`
	// YAML is set by POST api/yaml: the faulty experiment, written out all the same. Line counts in it.
	YAML string `json:"yaml,omitempty"`
}

// About answers GET api/about.
type About struct {
	Version string `json:"version"`
	// Model is the version of the model, which links carry.
	Model int `json:"model"`
	// Shared is true if others can reach this server, at PublicURL, which ends in a slash.
	Shared    bool   `json:"shared"`
	PublicURL string `json:"public_url,omitempty"`
	// SiteURL is the static site to which copied links lead, if serve was told of one.
	SiteURL string `json:"site_url,omitempty"`
	// InBrowser is true on the static site, where no server answers, but the same code in the reader's browser.
	InBrowser bool `json:"in_browser,omitempty"`
	// Presenter is true if this request has the secret.
	Presenter bool `json:"presenter"`
	// RealRuns is true if this request may start real engines.
	RealRuns bool `json:"real_runs"`
	// Locked is true if serve has opened a trace, and this request lacks the secret to see it.
	Locked bool `json:"locked,omitempty"`
	// Input is what serve was asked to open. Only the presenter is told of a trace.
	Input   *Input   `json:"input,omitempty"`
	Engines []Engine `json:"engines"`
}

// An Input is an experiment, or the id of a run that the server holds.
type Input struct {
	Name       string           `json:"name"`
	Experiment *spec.Experiment `json:"experiment,omitempty"`
	// Text is the experiment's file, comments and all. On a shared server only the presenter gets it.
	Text string `json:"text,omitempty"`
	Run  string `json:"run,omitempty"`
}

// An Engine is a way to run an experiment.
type Engine struct {
	Name string `json:"name"`
	// Unavailable says why the engine cannot run on this machine, if it cannot.
	Unavailable      string        `json:"unavailable,omitempty"`
	UnavailableTexts words.Message `json:"unavailable_texts,omitzero"`
}

// A LessonEntry is one of the list that answers GET api/lessons.
type LessonEntry struct {
	ID      string     `json:"id"`
	Chapter words.Text `json:"chapter"`
	Title   words.Text `json:"title"`
	Look    words.Text `json:"look"`
}

// Parsed answers POST api/parse and POST api/link: one experiment in each of its forms.
type Parsed struct {
	// Experiment has its defaults filled in.
	Experiment *spec.Experiment `json:"experiment"`
	YAML       string           `json:"yaml"`
	// Fragment is "f=…&m=…&x=…", the start of a link's fragment. It is empty if
	// the experiment is too long for a link.
	Fragment string `json:"fragment"`
	// Constants are those of the experiment's program.
	Constants []spec.Constant `json:"constants,omitempty"`
	// OtherModel is true if the link was made under another version of the model,
	// so that its picture may differ.
	OtherModel bool `json:"other_model,omitempty"`
}

// FileType answers POST api/filetype.
type FileType struct {
	// Type is experiment, program, trace, course, report or binary.
	Type string `json:"type"`
}

// A Run answers POST api/runs, POST api/traces and GET api/runs/{id}.
type Run struct {
	ID string `json:"id"`
	// URL is "api/runs/{id}", relative to the page.
	URL string `json:"url"`
	// Experiment is missing for a recording or a file.
	Experiment *spec.Experiment `json:"experiment,omitempty"`
	Meta       *trace.Meta      `json:"meta,omitempty"`
	// Summary is missing until the run is over.
	Summary *analysis.Summary `json:"summary,omitempty"`
	Notes
}

// Notes say what a reader must know: a setting that had no effect, the budget that cut a run short, or where a file broke off.
type Notes struct {
	English []string `json:"notes,omitempty"`
	// Texts has them in every language. While a run goes on, it has those of its trace so far.
	Texts []words.Message `json:"note_texts,omitempty"`
}

// NotesOf puts notes in the form that clients get.
func NotesOf(messages []words.Message) Notes { return Notes{words.English.Each(messages), messages} }

// Baseline answers GET api/runs/{id}/baseline: one thread doing all the work of the run.
type Baseline struct {
	// Wall and Speed are missing if the work has no end, or one thread cannot do it.
	Wall float64 `json:"wall_s,omitempty"`
	// Speed is above 1 if the run was faster than one thread.
	Speed float64 `json:"speed,omitempty"`
}

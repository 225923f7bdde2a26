package wire

import (
	"encoding/json"

	"gilscope/sim/replay"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/tile"
)

// A LessonFile is the data of an exported lesson: what its slides would ask of a server.
type LessonFile struct {
	// Lesson is as it was sent.
	Lesson json.RawMessage `json:"lesson" ts:"Lesson"`
	// Runs has one for each variant, in order.
	Runs []KeptRun `json:"runs"`
}

// A KeptRun is the run of one variant.
type KeptRun struct {
	Parsed *Parsed     `json:"parsed"`
	Layout tile.Layout `json:"layout"`
	Done   Done        `json:"done"`
	Tiles  []tile.Tile `json:"tiles"`
	// Views are those of its slides, its own, and the whole run.
	Views []KeptView `json:"views"`
	// Stops are where a step of the playhead ends. Like Moments and Lines, they are in the order of time.
	Stops   []trace.Time       `json:"stops_ns"`
	Moments []*analysis.Moment `json:"moments"`
	// Only a program has Lines, and Listings only if a slide shows its instructions.
	Lines    []*analysis.Lines `json:"lines,omitempty"`
	Listings []*replay.Listing `json:"listings,omitempty"`
}

// A KeptView has what is summed over a stretch of a run.
type KeptView struct {
	From   trace.Time              `json:"from_ns"`
	To     trace.Time              `json:"to_ns"`
	Usage  tile.Usage              `json:"usage"`
	Series []*trace.VariableSeries `json:"series,omitempty"`
}

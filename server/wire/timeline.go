package wire

import (
	"gilscope/trace"
	"gilscope/trace/tile"
)

// A Subscription says what a client draws of a run. Each replaces the last.
type Subscription struct {
	// Views are served in order, so the most urgent comes first.
	Views []Viewport `json:"views,omitempty"`
	// Held is what the client has of them already. It must not list a strip that is growing.
	Held []Strips `json:"held,omitempty"`
}

// A Viewport is some lanes over a range of time, in bins of 2^Level nanoseconds.
type Viewport struct {
	From  trace.Time `json:"from_ns"`
	To    trace.Time `json:"to_ns"`
	Level int        `json:"level"`
	Lanes []string   `json:"lanes"`
}

// Strips names some lanes of one tile.
type Strips struct {
	Key   tile.Key `json:"key"`
	Lanes []string `json:"lanes"`
}

// NewLayout is a subscriber's first picture of a run's lanes, and comes again when more than their length changes.
type NewLayout struct {
	Layout tile.Layout `json:"layout"`
}

// Extent says that the run has grown. It follows the tiles that show the new part.
type Extent struct {
	End trace.Time `json:"end_ns"`
}

// NewTile has strips of a subscription. Each replaces any earlier one of the same key and lane.
type NewTile struct {
	Tile tile.Tile `json:"tile"`
}

// Type implements Body.
func (NewLayout) Type() string { return "layout" }

// Type implements Body.
func (Extent) Type() string { return "extent" }

// Type implements Body.
func (NewTile) Type() string { return "tile" }

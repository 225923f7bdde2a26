package tile

import (
	_ "embed" // for look.json
	"encoding/json"
	"strconv"

	"gilscope/trace"
)

// The page imports the same file, so a slide and the timeline cannot differ in a colour or a size.
//
//go:embed look.json
var lookJSON string

// Colour is a CSS colour by theme: "light" or "dark".
type Colour map[string]string

// A Look is the timeline's colours, patterns and rules. Its labels and captions are keys: ids of the catalogues'
// area "timeline", without that prefix.
type Look struct {
	Font    string
	Colours map[string]Colour
	Rules   Rules
	// Show has the words of a Show: for lanes, each with the kinds that it stands for, and for figures.
	Show struct {
		Lanes   map[string][]Kind
		Figures []string
	}
	// Patterns are SVG paths to stroke on a cell of 10 by 10.
	Patterns map[string]struct {
		Path  string
		Width float64
	}
	Paints map[string]Paint
	// Glyphs are SVG paths about 14 across: a body to fill, and a sign to stroke on it.
	Glyphs map[string]struct{ Body, Sign string }
	// Tones, States, Uses and Marks are indexed by class. StateStack orders the states from the bottom up.
	Tones        []string
	States, Uses []StateLook
	Marks        []MarkLook
	StateStack   []int
}

// Rules are the sizes and thresholds of both painters. Lengths are in pixels, where the smallest text has 12.
type Rules struct {
	// The heights are those of lanes before they stretch. From TwoLineHeight, a figure goes under its lane's name.
	Heights                                             map[Kind]float64
	FoldHeight, MemberHeight, BandHeight, TwoLineHeight float64
	// Banded are the kinds of lane that have a band above them for marks.
	Banded []Kind
	// FoldWords has the key of each kind of fold's name.
	FoldWords map[Kind]string
	// No span is drawn under Thinnest wide, or with a pattern under PatternWidth.
	Thinnest, PatternWidth float64
	// A hold is widened to ThinnestHold, if the view has HoldRoom for each that needs it.
	// On a slide, SlideHoldRoom is enough.
	ThinnestHold, HoldRoom, SlideHoldRoom float64
	// From TwoLabelHeight, a slide may write on a span in two lines.
	TwoLabelHeight float64
	// The writes of a variable are dots if the view has DotRoom for each.
	DotRoom float64
	// Under a fold of threads, a slide draws up to Sampled of them, each SampleHeight high.
	Sampled      int
	SampleHeight float64
	// Calls are the kinds of step that name the spans in which a thread waits.
	Calls []trace.StepKind
	// GlyphHeight and DensityHeight are shares of the band.
	GlyphHeight, DensityHeight float64
	// Marks are glyphs if the view has FewRoom for each, or if most keep MajorRoom apart (at rank 0, MinorRoom).
	// One within CoverRoom of a higher rank is left out. All four count in the size of a glyph.
	FewRoom, MajorRoom, MinorRoom, CoverRoom float64
	// Marks that are not glyphs are ticks if the view has TickWidth for each, and otherwise a density.
	// They are a density too if there are over MarksPerPlace of them for each whose place is known.
	TickWidth, MarksPerPlace float64
	// Hand-offs are arrows if the view has ArrowWidth for each.
	ArrowWidth float64
	// CountedRank is the lowest whose marks are counted beside their band.
	CountedRank int
}

// Launching follows the classes that are a trace.State. No tile has it: a slide draws a span of Launch so.
const Launching = trace.States

// A Paint is a fill, and a pattern in Ink that tells it apart without colour.
type Paint struct {
	Fill, Text, Ink Colour
	Pattern         string
}

// A StateLook shows a trace.State or a trace.Use.
type StateLook struct {
	Name, Paint  string
	Label, Short string
	Holds        bool
}

// A MarkLook shows a Mark. Rank 0 shows only when there is room, and a higher rank goes on top.
type MarkLook struct {
	Name, Glyph, Colour string
	Label, Caption      string
	Rank                int
	// Names is the list in trace.Meta that the mark's ref indexes.
	Names string
}

// NewLook returns the look.
func NewLook() *Look {
	look := new(Look)
	if err := json.Unmarshal([]byte(lookJSON), look); err != nil {
		panic(err) // The file is part of the program, and a test reads it.
	}
	return look
}

// Toned names a paint's form in a thread's tone, if it has one. Tone 0 is that of no one thread.
func (l *Look) Toned(paint string, tone int) string {
	if toned := paint + "-" + strconv.Itoa(tone); l.Paints[toned].Fill != nil {
		return toned
	}
	return paint
}

// PaintOf names the paint of a class in a lane of the given kind, for a thread of some tone.
func (l *Look) PaintOf(kind Kind, class, tone int) string {
	switch {
	case kind == ThreadLane:
		return l.Toned(l.States[class].Paint, tone)
	case kind == CoreLane:
		return l.Toned(l.Uses[class].Paint, tone)
	case kind.ShowsLevels() && class > 0:
		return "level"
	default:
		return l.Tones[class]
	}
}

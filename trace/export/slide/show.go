package slide

import (
	"slices"

	"gilscope/trace"
	"gilscope/trace/tile"
)

// noBox is the box of a lane that stands in none.
const noBox = -1

// A boxedLane has the interpreter whose box it stands in, if there are several.
type boxedLane struct {
	tile.Lane
	box int
}

var usualLanes = []string{"gil", "threads"}

func (v View) showsMark(name string) bool {
	return v.Show == nil || slices.Contains(v.Show.Marks, name)
}

func interpreterOf(lane tile.Lane, meta *trace.Meta) int {
	if lane.Kind == tile.GILLane {
		return lane.Index
	}
	return meta.Threads[lane.Index].Interpreter
}

// chosenLanes returns those that the view's Show asks for.
func (v View) chosenLanes(layout tile.Layout) []tile.Lane {
	lanes := slices.Clone(layout.Lanes)
	if v.Show == nil {
		return lanes
	}
	names := v.Show.Lanes
	if len(names) == 0 {
		names = usualLanes
	}
	var kinds []tile.Kind
	for name, its := range tile.NewLook().Show.Lanes {
		if slices.Contains(names, name) {
			kinds = append(kinds, its...)
		}
	}
	hidden := func(t trace.Thread) bool {
		return slices.Contains(v.Show.Hide, t.Name) || slices.Contains(v.Show.Hide, t.Group)
	}
	return slices.DeleteFunc(lanes, func(lane tile.Lane) bool {
		switch {
		case !slices.Contains(kinds, lane.Kind):
			return true
		case lane.Kind == tile.ThreadLane && lane.Members == nil:
			return hidden(layout.Meta.Threads[lane.Index])
		case lane.Kind != tile.GILLane:
			return slices.Contains(v.Show.Hide, lane.Name)
		}
		shown := func(t trace.Thread) bool { return t.Interpreter == lane.Index && !hidden(t) }
		return lane.Members == nil && !slices.ContainsFunc(layout.Meta.Threads, shown)
	})
}

// withoutLoneGILs leaves out each GIL that has one thread: its lane would only repeat that thread's.
func withoutLoneGILs(lanes []tile.Lane, meta *trace.Meta) []tile.Lane {
	threads := map[int]int{}
	for _, thread := range meta.Threads {
		threads[thread.Interpreter]++
	}
	shared := func(gil tile.Lane) bool { return threads[gil.Index] > 1 }
	return slices.DeleteFunc(lanes, func(lane tile.Lane) bool {
		return lane.Kind == tile.GILLane && !slices.ContainsFunc(singles(lane), shared)
	})
}

// boxedLanes lists the lanes to draw. Each interpreter, of several, has its GIL and its threads together, unless a fold mixes them.
func (v View) boxedLanes(layout tile.Layout) (all []boxedLane) {
	meta, lanes := layout.Meta, v.chosenLanes(layout)
	belongs := func(lane tile.Lane) bool { return lane.Kind == tile.GILLane || lane.Kind == tile.ThreadLane }
	mixes := func(lane tile.Lane) bool {
		return belongs(lane) && slices.ContainsFunc(lane.Members, func(one tile.Lane) bool {
			return interpreterOf(one, meta) != interpreterOf(lane, meta)
		})
	}
	several, mixed, simulated := len(meta.Interpreters) > 1, slices.ContainsFunc(lanes, mixes), meta.Origin == trace.Simulated
	// A recording may have many processes, and its reader knows that each has a GIL.
	if several && (mixed || !simulated) {
		lanes = withoutLoneGILs(lanes, meta)
	}
	shown := map[int]bool{}
	for _, lane := range lanes {
		if belongs(lane) {
			shown[interpreterOf(lane, meta)] = true
		}
	}
	boxed := several && (!simulated || !mixed && len(shown) > 1)
	for _, lane := range lanes {
		box := noBox
		if boxed && belongs(lane) && !mixes(lane) {
			box = interpreterOf(lane, meta)
		}
		all = append(all, boxedLane{lane, box})
	}
	rank := func(lane boxedLane) int {
		if belongs(lane.Lane) {
			return lane.box
		}
		return len(meta.Interpreters)
	}
	slices.SortStableFunc(all, func(a, b boxedLane) int { return rank(a) - rank(b) })
	return all
}

// Lanes lists what the view shows, with each fold followed by those of its members that are drawn.
func (v View) Lanes(layout tile.Layout) (lanes []tile.Lane) {
	for _, r := range v.rowsOf(layout, tile.NewLook()) {
		lanes = append(lanes, r.Lane)
	}
	return lanes
}

func (v View) rowsOf(layout tile.Layout, look *tile.Look) (rows []*row) {
	for _, lane := range v.boxedLanes(layout) {
		rows = append(rows, &row{boxedLane: lane})
		opened, drawn := slices.Contains(v.Opened, lane.ID), 0
		switch {
		case opened:
			drawn = len(lane.Members)
		case v.Show != nil && lane.Kind == tile.ThreadLane:
			drawn = min(len(lane.Members), look.Rules.Sampled)
		}
		for i := range drawn {
			member := boxedLane{lane.Members[i*len(lane.Members)/drawn], lane.box}
			rows = append(rows, &row{boxedLane: member, member: true, slim: !opened})
		}
	}
	return rows
}

// singles is a fold's members, or else the lane itself.
func singles(lane tile.Lane) []tile.Lane {
	if lane.Members != nil {
		return lane.Members
	}
	return []tile.Lane{lane}
}

// boxName names the box of a process or an interpreter: by itself, or together with its GIL.
func (p *panel) boxName(box int, withGIL bool) string {
	meta := p.layout.Meta
	own := meta.Interpreters[box]
	switch {
	case own.Name == "main" && withGIL:
		return p.word("mainGil")
	case own.Name == "main" && meta.Origin == trace.Simulated:
		return p.word("mainProcess")
	case own.Name == "main":
		return p.word("firstProcess")
	case meta.Origin != trace.Simulated:
		return own.Name
	}
	key, number := "process", box+1
	if slices.ContainsFunc(meta.Interpreters[:box], func(other trace.Interpreter) bool { return other.Process == own.Process }) {
		key = "interpreter"
	}
	if withGIL {
		key += "Gil"
	}
	if meta.Interpreters[0].Name == "main" {
		number--
	}
	return p.word(key, number)
}

// drawBoxes draws a box around the lanes of each process or interpreter.
func (p *panel) drawBoxes() {
	for _, box := range p.boxes {
		p.printf(`<rect x="%g" y="%.1f" width="%g" height="%.1f" rx="5" fill="none" stroke="%s" stroke-width="1.25"/>`,
			margin-6, box[0], right-margin+10, box[1]-box[0], p.colour("box"))
	}
}

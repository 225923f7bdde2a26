package slide

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/tile"
)

// drawName writes a row's name, and the figure that sums it up over the view.
func (p *panel) drawName(r *row) {
	const edge = left - 6
	x := margin + 14
	if r.slim {
		p.drawSampleName(r)
		return
	}
	if r.box != noBox && r.Kind == tile.GILLane {
		x = margin + 1
	}
	if r.heading != "" {
		p.text(margin, r.top-r.band-lineHeight/2, r.heading, lettering{colour: p.colour("muted"), weight: 600})
	}
	middle := r.top + r.height/2
	y := middle
	twoLines := r.height >= p.look.Rules.TwoLineHeight
	if twoLines {
		y -= 7.5
	}
	if r.Kind == tile.ThreadLane && r.Members == nil && !r.member {
		p.box(p.plain(p.look.Tones[p.layout.Tones[r.Index]]), margin, y-4.5, 9, 9, 4.5)
	}
	name, process := p.laneName(r.boxedLane), ""
	crowd := p.Show != nil && twoLines && r.Kind == tile.ThreadLane && r.Members != nil
	if crowd {
		name = r.Name
	}
	if measure(name, 12.5) > edge-x+4 {
		name, process = withoutProcess(name)
		name = withoutPool(withoutTarget(name))
	}
	name = fit(name, edge-x+4, 12.5)
	p.text(x, y, name, lettering{colour: p.colour("text"), size: 12.5, weight: 600})

	after := x + measure(name, 12.5) + 6
	priority := p.priority(r)
	if priority != "" && after+measure(priority, 12) <= edge+6 {
		p.text(after, y, priority, lettering{colour: p.colour("accent"), weight: 600})
		after += measure(priority, 12) + 6
	}
	if r.means == nil {
		return
	}
	key, bare := p.figure(r)
	if crowd {
		key, bare = p.crowdWord(r), words.FormatCount(int64(len(r.Members)))
	}
	switch {
	case twoLines:
		worded := p.word(key, bare)
		if process != "" {
			worded = fit(process+" · "+bare, edge-x+4, 12)
		}
		p.text(x, middle+7.5, worded, lettering{colour: p.colour("muted"), weight: 400})
	case after+measure(bare, 12) <= edge:
		p.text(edge, y, bare, lettering{colour: p.colour("muted"), weight: 400, anchor: "end"})
	}
}

// crowdWord counts a fold of threads as processes if each is in a process of its own.
func (p *panel) crowdWord(r *row) string {
	meta := p.layout.Meta
	processes := map[int]bool{}
	for _, member := range r.Members {
		processes[meta.Interpreters[meta.Threads[member.Index].Interpreter].Process] = true
	}
	if len(processes) == len(r.Members) {
		return "processes"
	}
	return "threads"
}

var (
	poolMark        = regexp.MustCompile(`^(?:Thread|Interpreter)PoolExecutor(-\d)`)
	startMethodMark = regexp.MustCompile(`^(?:ForkServer|Fork|Spawn)(?:Pool)?((?:Process|Worker)-\d)`)
)

// withoutPool leaves out the kind of pool or the start method, which Python puts before the part that tells workers apart.
func withoutPool(name string) string {
	return startMethodMark.ReplaceAllString(poolMark.ReplaceAllString(name, "Worker$1"), "$1")
}

var processMark = regexp.MustCompile(` \[(pid \d+)\]`)

var targetMark = regexp.MustCompile(`(\d) \(.*\)$`)

// withoutTarget takes out the name of a thread's target, which Python 3.10 and later add: "Thread-1 (work)".
func withoutTarget(name string) string { return targetMark.ReplaceAllString(name, "$1") }

// withoutProcess takes a recorded thread's process out of its name, whose end then tells it from like threads.
func withoutProcess(name string) (bare, process string) {
	if found := processMark.FindStringSubmatch(name); found != nil {
		return strings.Replace(name, found[0], "", 1), found[1]
	}
	return name, ""
}

// drawSampleName says how many of a fold's threads are drawn under it, beside the middle one.
func (p *panel) drawSampleName(r *row) {
	first := slices.Index(p.rows, r)
	for p.rows[first-1].slim {
		first--
	}
	size := min(len(p.rows[first-1].Members), p.look.Rules.Sampled)
	if p.rows[first+size/2] == r {
		p.text(margin+14, r.top, p.word("sampleOf", size), lettering{colour: p.colour("muted"), weight: 400})
	}
}

func (p *panel) laneName(lane boxedLane) string {
	if lane.box != noBox {
		lane.Name = strings.Replace(lane.Name, " ["+p.layout.Meta.Interpreters[lane.box].Name+"]", "", 1)
	}
	switch {
	case lane.Kind == tile.GILLane && lane.box != noBox && p.layout.Meta.Origin == trace.Simulated:
		return p.boxName(lane.box, true)
	case lane.Kind == tile.GILLane && lane.Members == nil && (lane.box != noBox || lane.Name == "main"):
		return p.word("gil")
	case lane.Members != nil:
		count := words.FormatCount(int64(len(lane.Members)))
		return p.word(p.look.Rules.FoldWords[lane.Kind], count, lane.Name)
	case lane.Kind == tile.GILLane && len(p.layout.Meta.Interpreters) > 1:
		return p.word("gilOf", lane.Name)
	case lane.Kind == tile.CoreLane || lane.Kind == tile.LoadLane:
		return p.word("core", lane.Index)
	case lane.Kind == tile.GILLane:
		return p.word("gil")
	case lane.Kind == tile.ThreadLane || strings.Contains(strings.ToLower(lane.Name), string(lane.Kind)):
		return lane.Name
	default:
		return p.word(string(lane.Kind), lane.Name)
	}
}

func (p *panel) priority(r *row) string {
	if r.Kind != tile.ThreadLane || r.member {
		return ""
	}
	return p.word(map[int]string{-1: "low", 1: "high"}[p.layout.Meta.Threads[r.Index].Priority])
}

// figure sums up a row over the view, and has the key of the words that go around it.
func (p *panel) figure(r *row) (key, bare string) {
	members := float64(len(singles(r.Lane)))
	all := r.mean(func(int) bool { return true })
	switch r.Kind {
	case tile.ThreadLane:
		return p.threadFigure(r)
	case tile.QueueLane:
		return "queued", compact(math.Round(all*members*10) / 10)
	case tile.GILLane, tile.LockLane:
		return "held", percent(all)
	case tile.LoadLane:
		all /= fullLoad
	case tile.CoreLane:
	}
	if r.Members == nil {
		return "busy", percent(all)
	}
	return "coresBusy", compact(math.Round(all*members*100) / 100)
}

func (p *panel) threadFigure(r *row) (key, bare string) {
	meta, states := p.layout.Meta, p.look.States
	gils := map[int]bool{}
	for _, lane := range singles(r.Lane) {
		interpreter := meta.Threads[lane.Index].Interpreter
		if meta.Interpreters[interpreter].Protocol == trace.NoGIL {
			return "runs", percent(r.mean(func(class int) bool { return states[class].Paint == "python" }))
		}
		gils[interpreter] = true
	}
	held := r.mean(func(class int) bool { return states[class].Holds })
	return "holds", percent(held * float64(len(singles(r.Lane))) / float64(len(gils)))
}

// percent never rounds something to nothing, nor nearly all to all.
func percent(share float64) string {
	share = math.Round(share*1e9) / 1e9 // sums miss 1 by a hair
	switch {
	case 0 < share && share < 0.005:
		return "<1%"
	case 0.995 <= share && share < 1:
		return ">99%"
	default:
		return fmt.Sprintf("%.0f%%", math.Round(share*100))
	}
}

// compact writes three digits, and keeps them short: "2.45", "12.3K".
func compact(n float64) string {
	if n < 1e4 {
		return words.FormatNumber(n)
	}
	for _, suffix := range []string{"K", "M"} {
		n /= 1000
		if n < 999.5 {
			return words.FormatNumber(n) + suffix
		}
	}
	return words.FormatNumber(n/1000) + "B"
}

// spanLabels lists what to write on a span, from the fullest form to the shortest.
func (p *panel) spanLabels(r *row, span tile.Span) []string {
	switch {
	case span.Class == 0 || r.Kind == tile.LoadLane:
		return nil
	case r.Kind == tile.QueueLane:
		return []string{words.FormatCount(int64(span.Ref))}
	case r.Kind == tile.ThreadLane:
		return p.stateLabels(p.whole(r, span), span.End > p.layout.End)
	}
	name := p.layout.Meta.Threads[span.Ref].Name
	if r.Kind == tile.CoreLane && p.look.Uses[span.Class].Name != "python" {
		return []string{name + " · " + p.className(r, span.Class), name}
	}
	return []string{name, withoutTarget(name)}
}

// whole adds to a span what the view has cut off.
func (p *panel) whole(r *row, span tile.Span) tile.Span {
	span.Start = p.Index.SpanAt(r.Lane, span.Start).Start
	span.End = p.Index.SpanAt(r.Lane, min(span.End, p.layout.End)-1).End
	return span
}

func (p *panel) stateLabels(whole tile.Span, endless bool) []string {
	state, steps := p.look.States[whole.Class], p.layout.Meta.Steps
	label := p.word(state.Label)
	waits := slices.Contains([]string{"blocked", "io", "holding-stalled"}, state.Name)
	if waits && 0 <= whole.Ref && int(whole.Ref) < len(steps) && steps[whole.Ref].Target != "" {
		label = p.word("on", label, steps[whole.Ref].Target)
	}
	labels := []string{label + " · " + duration(whole.End-whole.Start), label, p.word(state.Short)}
	if endless {
		labels = labels[1:]
	}
	call := p.Index.Call(whole, p.look)
	if call == "" || state.Holds || state.Paint == "python" {
		return labels
	}
	for i := range labels {
		labels[i] = call + "() · " + labels[i]
	}
	return append(labels, call+"()")
}

// className is what a class stands for where its spans are blended. A tone may stand for several threads.
func (p *panel) className(r *row, class int) string {
	if r.Kind == tile.ThreadLane {
		return p.word(p.look.States[class].Label)
	}
	if r.Kind == tile.CoreLane {
		return p.word(p.look.Uses[class].Label)
	}
	var names []string
	for i, thread := range p.layout.Meta.Threads {
		if p.layout.Tones[i] == class && (r.Kind == tile.LockLane || r.Members != nil || thread.Interpreter == r.Index) {
			names = append(names, thread.Name)
		}
	}
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	return p.word("others", len(names)-1, names[0])
}

// caption is empty if it needs details that the instant lacks.
func (p *panel) caption(instant tile.Instant, detailed bool) string {
	const sigint = 2
	if instant.Mark == tile.Signal && instant.Ref == sigint {
		return p.word("interrupt")
	}
	mark := p.look.Marks[instant.Mark]
	if !detailed && strings.Contains(p.word(mark.Caption), "{") {
		return ""
	}
	return p.word(mark.Caption, p.objectName(mark.Names, instant.Ref), words.FormatCount(instant.Value), duration(trace.Time(instant.Value)))
}

// objectName names what a mark's caption refers to.
func (p *panel) objectName(list string, ref int32) string {
	meta := p.layout.Meta
	switch {
	case ref < 0:
		return ""
	case list == "locks":
		return meta.Locks[ref].Name
	case list == "objects":
		return meta.Objects[ref].Name
	case list == "instructions":
		return strings.TrimSpace(meta.Instructions[ref].Op + " " + meta.Instructions[ref].Arg)
	default:
		return ""
	}
}

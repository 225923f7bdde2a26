package export

import (
	"slices"

	"gilscope/trace"
	"gilscope/trace/export/slide"
	"gilscope/trace/tile"
)

const (
	// pyramidNumbers bounds the tiles of an HTML export, to about 7 MB in the file.
	pyramidNumbers = 3_500_000
	// screenBins is the most bins in a view: a 4K screen at 2 pixels each.
	screenBins = 2048
	// nearTiles is how far either side of a place of interest every level is kept.
	nearTiles = 3
	// foldLevels is how far below the coarsest tile a fold goes elsewhere, as it never lists its spans.
	foldLevels = 7
)

// A pyramid holds the tiles that a page without a server can have. A lane goes
// no deeper than its first tile that lists everything, so a small run is whole.
// A large one gets its overview, then every level near the view and the
// findings, and then as many levels everywhere as there is room for.
type pyramid struct {
	index *tile.Index
	root  tile.Key
	end   trace.Time
	room  int
	tiles []tile.Tile
	// finer says, of each strip that has been cut, whether finer ones would say more.
	finer map[stripKey]bool
}

type stripKey struct {
	tile.Key
	lane string
}

// CutPyramid cuts tiles of about so many numbers, for a page that opens on some views of a run.
func CutPyramid(run Run, room int, views ...slide.View) ([]tile.Tile, error) {
	layout := run.Index.Layout()
	root := tile.Key{Level: tile.LevelFor(layout.End+1, tile.Bins)}
	p := &pyramid{index: run.Index, root: root, end: layout.End, room: room, finer: map[stripKey]bool{}}
	top, folds := []string{tile.AllThreads}, []string{}
	for _, lane := range layout.Lanes {
		top = append(top, lane.ID)
		if lane.Members != nil {
			folds = append(folds, lane.ID)
		}
	}
	var singles []string
	for _, lane := range layout.Unfolded() {
		singles = append(singles, lane.ID)
	}
	downTo := func(level int) func(tile.Key) bool { return func(key tile.Key) bool { return key.Level >= level } }

	type pass struct {
		lanes  []string
		wanted func(tile.Key) bool
	}
	passes := []pass{{top, downTo(tile.LevelFor(layout.End, screenBins))}}
	for _, view := range views {
		passes = append(passes, pass{top[1:], within(view.From, view.To)})
	}
	for _, view := range views {
		passes = append(passes, pass{top[1:], near(view.From, view.To)})
	}
	for _, finding := range run.Summary.Findings {
		passes = append(passes, pass{top[1:], near(trace.Time(finding.Focus.Start*1e9), trace.Time(finding.Focus.End*1e9))})
	}
	passes = append(passes, pass{singles, downTo(root.Level)}, pass{folds, downTo(root.Level - foldLevels)}, pass{singles, downTo(0)})
	for _, pass := range passes {
		if err := p.descend(pass.lanes, pass.wanted); err != nil {
			return nil, err
		}
	}
	return p.tiles, nil
}

// within wants what a screen shows of a range.
func within(from, to trace.Time) func(tile.Key) bool {
	finest := tile.LevelFor(to-from, screenBins)
	return func(key tile.Key) bool { return key.Level >= finest && key.End() > from && key.Start() <= to }
}

// near wants that with a margin, and every level around its middle.
func near(from, to trace.Time) func(tile.Key) bool {
	finest, middle := tile.LevelFor(to-from, screenBins), (from+to)/2
	return func(key tile.Key) bool {
		margin := nearTiles * (key.End() - key.Start())
		from, to := from, to
		if key.Level < finest {
			from, to = middle, middle
		}
		return key.End()+margin > from && key.Start()-margin < to
	}
}

// descend cuts the wanted tiles, coarsest first. The root is cut even when there is no room.
func (p *pyramid) descend(lanes []string, wanted func(tile.Key) bool) error {
	type branch struct {
		key   tile.Key
		lanes []string
	}
	for queue := []branch{{p.root, lanes}}; len(queue) > 0; queue = queue[1:] {
		key, lanes := queue[0].key, queue[0].lanes
		if key != p.root && p.room <= 0 {
			break
		}
		if len(lanes) == 0 || key.Start() > p.end || !wanted(key) {
			continue
		}
		if err := p.cut(key, lanes); err != nil {
			return err
		}
		lanes = slices.DeleteFunc(slices.Clone(lanes), func(lane string) bool { return !p.finer[stripKey{key, lane}] })
		for half := int64(0); half < 2 && key.Level > 0; half++ {
			queue = append(queue, branch{tile.Key{Level: key.Level - 1, Index: key.Index*2 + half}, lanes})
		}
	}
	return nil
}

func (p *pyramid) cut(key tile.Key, lanes []string) error {
	missing := slices.DeleteFunc(slices.Clone(lanes), func(lane string) bool {
		_, ok := p.finer[stripKey{key, lane}]
		return ok
	})
	for lanes := range slices.Chunk(missing, tile.LanesMax) {
		cut, err := p.index.Tile(key, lanes)
		if err != nil {
			return err
		}
		p.tiles = append(p.tiles, cut)
		for _, strip := range cut.Lanes {
			p.finer[stripKey{key, strip.Lane}] = strip.Dense || strip.Counts != nil
			p.room -= 20 + 5*len(strip.Spans.Start) + 4*len(strip.Marks.At) + tile.Bins*(len(strip.Bins)+len(strip.Counts))
		}
	}
	return nil
}

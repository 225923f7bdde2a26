// Package regex is Python's regular expressions. It backtracks, as CPython does
// and Go's regexp does not: that gives look-around, references and the same
// groups, and a bad pattern holds the GIL for as long as it really would.
package regex

import (
	"slices"

	"gilscope/internal/recursion"
)

// A Pattern is a compiled expression. It never changes.
type Pattern struct {
	Flags  Flags
	Groups int
	Names  []Name
	root   *node
}

// A Name is the name of a group.
type Name struct {
	Text  string
	Group int
}

// Group returns the group that has a name, or -1.
func (p *Pattern) Group(name string) int {
	for _, known := range p.Names {
		if known.Text == name {
			return known.Group
		}
	}
	return -1
}

// A Search is one attempt to find a pattern.
type Search struct {
	Text     []rune
	From     int
	Anchored bool // the match must start at From
	Whole    bool // the match must end at the end of Text
	NotEmpty bool // an empty match at From does not count
	// Spend is told of the steps taken, every so often. It may end the search by a panic.
	Spend func(steps int)
}

// A Match is where each group starts and ends, or -1, and the last group to close, or 0.
type Match struct {
	Spans [][2]int
	Last  int
}

const (
	stepsPerReport = 1 << 12
	maxNesting     = 20_000
)

type matcher struct {
	Search
	Match
	steps   int
	nesting int
	stopped bool
}

// Find returns the first match, or nil. It fails if the search goes too deep.
func (p *Pattern) Find(search Search) (*Match, *Error) {
	m := matcher{Search: search, Match: Match{Spans: slices.Repeat([][2]int{{-1, -1}}, p.Groups+1)}}
	start := search.From
	accept := func(end int) bool {
		m.Spans[0] = [2]int{start, end}
		return (!m.Whole || end == len(m.Text)) && (!m.NotEmpty || end > m.From)
	}
	for ; start <= len(m.Text) && !m.stopped && (start == m.From || !m.Anchored); start++ {
		if m.match(p.root, start, accept) && !m.stopped {
			m.Spend(m.steps)
			return &Match{m.Spans, m.Last}, nil
		}
	}
	m.Spend(m.steps)
	if m.stopped {
		return nil, errUnsupported
	}
	return nil, nil
}

// match tries each way for n to match at i, until then accepts where it ends.
func (m *matcher) match(n *node, i int, then func(int) bool) bool {
	m.steps++
	if m.steps >= stepsPerReport {
		m.Spend(m.steps)
		m.steps = 0
	}
	m.nesting++
	recursion.Reach(m.nesting)
	if m.stopped || m.nesting > maxNesting {
		m.stopped = true
		return false
	}
	ok := m.try(n, i, then)
	m.nesting--
	return ok
}

func (m *matcher) try(n *node, i int, then func(int) bool) bool {
	switch n.kind {
	case character:
		return i < len(m.Text) && n.test(m.Text[i]) && then(i+1)
	case anchor:
		return n.at(m.Text, i) && then(i)
	case sequence:
		return m.sequence(n.parts, i, then)
	case choice:
		return slices.ContainsFunc(n.parts, func(part *node) bool { return m.match(part, i, then) })
	case capture:
		return m.match(n.parts[0], i, func(end int) bool {
			span, last := m.Spans[n.group], m.Last
			m.Spans[n.group], m.Last = [2]int{i, end}, n.group
			if then(end) {
				return true
			}
			m.Spans[n.group], m.Last = span, last
			return false
		})
	case repeat:
		if n.parts[0].kind == character && !n.lazy {
			return m.run(n, i, then)
		}
		return m.repeat(n, 0, -1, i, then)
	case reference:
		return m.reference(n, i, then)
	case conditional:
		if m.Spans[n.group][0] >= 0 {
			return m.match(n.parts[0], i, then)
		}
		return m.match(n.parts[1], i, then)
	default:
		return m.once(n, i, then)
	}
}

func (m *matcher) sequence(parts []*node, i int, then func(int) bool) bool {
	for len(parts) > 0 && parts[0].kind == character {
		m.steps++
		if i == len(m.Text) || !parts[0].test(m.Text[i]) {
			return false
		}
		parts, i = parts[1:], i+1
	}
	if len(parts) == 0 {
		return then(i)
	}
	return m.match(parts[0], i, func(end int) bool { return m.sequence(parts[1:], end, then) })
}

// run is a greedy repeat of one character, which needs no recursion.
func (m *matcher) run(n *node, i int, then func(int) bool) bool {
	end := i
	for end < len(m.Text) && end-i < n.max && n.parts[0].test(m.Text[end]) {
		end++
	}
	m.steps += end - i
	for ; end >= i+n.min && !m.stopped; end-- {
		if then(end) {
			return true
		}
	}
	return false
}

// repeat goes on after count rounds, of which the last optional one began at previous.
func (m *matcher) repeat(n *node, count, previous, i int, then func(int) bool) bool {
	if count < n.min {
		return m.match(n.parts[0], i, func(end int) bool { return m.repeat(n, count+1, previous, end, then) })
	}
	if n.lazy && then(i) {
		return true
	}
	again := func(end int) bool { return m.repeat(n, count+1, i, end, then) }
	return count < n.max && i != previous && m.match(n.parts[0], i, again) || !n.lazy && then(i)
}

func (m *matcher) reference(n *node, i int, then func(int) bool) bool {
	span := m.Spans[n.group]
	end := i + span[1] - span[0]
	m.steps += end - i
	same := func(a, b rune) bool { return anyCase(a, n.flags, func(r rune) bool { return r == b }) }
	return span[0] >= 0 && end <= len(m.Text) && slices.EqualFunc(m.Text[span[0]:span[1]], m.Text[i:end], same) && then(end)
}

// once is an atomic group or a look-around: nothing backtracks into it.
func (m *matcher) once(n *node, i int, then func(int) bool) bool {
	spans, last := slices.Clone(m.Spans), m.Last
	next := i
	found := i >= n.min && m.match(n.parts[0], i-n.min, func(end int) bool {
		if n.kind == atomic {
			next = end
		}
		return true
	})
	if found != n.negated && then(next) {
		return true
	}
	m.Spans, m.Last = spans, last
	return false
}

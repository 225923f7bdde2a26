package diagnosis

import (
	"slices"

	"gilscope/trace"
)

// A Weight is one way to measure a stack.
type Weight string

// The weights, which are the times of a StackTime.
const (
	ByCaused  Weight = "caused"
	ByWaited  Weight = "waited"
	ByHeld    Weight = "held"
	ByNative  Weight = "native"
	ByBlocked Weight = "blocked"
)

// Weights lists them all.
var Weights = []Weight{ByCaused, ByWaited, ByHeld, ByNative, ByBlocked}

// Times are a stack's seconds by each weight. See StackTime.
type Times struct {
	Caused  float64 `json:"caused_s,omitzero"`
	Waited  float64 `json:"waited_s,omitzero"`
	Held    float64 `json:"held_s,omitzero"`
	Native  float64 `json:"native_s,omitzero"`
	Blocked float64 `json:"blocked_s,omitzero"`
}

// Times returns the stack's times alone.
func (s StackTime) Times() Times { return Times{s.Caused, s.Waited, s.Held, s.Native, s.Blocked} }

// List gives the times in the order of Weights.
func (t Times) List() []float64 { return []float64{t.Caused, t.Waited, t.Held, t.Native, t.Blocked} }

func (t *Times) add(other Times) {
	t.Caused += other.Caused
	t.Waited += other.Waited
	t.Held += other.Held
	t.Native += other.Native
	t.Blocked += other.Blocked
}

// A CallTree is a Profile in the form for a flame graph. It names no directory.
type CallTree struct {
	// Sampled is true if the times caused and held are shared out as samples were.
	Sampled bool `json:"sampled"`
	// Nodes has each caller before what it calls.
	Nodes []CallNode `json:"nodes"`
}

// A CallNode is a line of a function, reached by one stack. Its times leave out those of the nodes that it calls.
type CallNode struct {
	Caller  int         `json:"caller"` // index into Nodes, or -1
	Frame   trace.Frame `json:"frame"`
	Library bool        `json:"library,omitempty"`
	Times
}

// leastShare is the part of the time, by some weight, that a branch needs to be kept. It is far under a pixel.
const leastShare = 1e-4

// Tree gathers the Profile by caller. The time of a branch that is too thin to see goes to its caller.
func (d *Diagnosis) Tree() *CallTree {
	var all []CallNode
	var sums []Times // with all that each calls
	var whole Times
	index := map[CallNode]int{}
	for _, stack := range d.Profile {
		at := -1
		for _, frame := range slices.Backward(stack.Frames) {
			frame.Dir = ""
			node := CallNode{Caller: at, Frame: frame, Library: frame.Library}
			next, known := index[node]
			if !known {
				next, index[node] = len(all), len(all)
				all, sums = append(all, node), append(sums, Times{})
			}
			at = next
			sums[at].add(stack.Times())
		}
		all[at].add(stack.Times())
		whole.add(stack.Times())
	}
	tree := &CallTree{Sampled: d.FunctionsSampled, Nodes: []CallNode{}}
	kept := make([]int, len(all)) // where each node's time goes
	for i, node := range all {
		if node.Caller >= 0 {
			node.Caller = kept[node.Caller]
		}
		if node.Caller >= 0 && isThin(sums[i], whole) {
			kept[i] = node.Caller
			tree.Nodes[node.Caller].add(node.Times)
			continue
		}
		kept[i], tree.Nodes = len(tree.Nodes), append(tree.Nodes, node)
	}
	return tree
}

func isThin(part, whole Times) bool {
	totals := whole.List()
	for i, time := range part.List() {
		if time > leastShare*totals[i] {
			return false
		}
	}
	return true
}

package tile

import (
	"slices"
	"strings"

	"gilscope/trace"
)

// A SpanSite is where a recorded thread was. It names no directory.
type SpanSite struct {
	Frame trace.Frame `json:"frame"`
	// Own is the frame of the program's own code that the time counts for, if the stack has one. It may be Frame.
	Own trace.Frame `json:"own,omitzero"`
	// Call is the library's function that a simulated program has called, such as "recv".
	Call string `json:"call,omitempty"`
	// Launching is true, with no frame, while a simulated thread starts or ends a thread, an interpreter or a process.
	Launching bool `json:"launching,omitempty"`
}

// Launch is the Value of a thread's Span whose site is Launching.
const Launch = -1

// A siteTracker finds the stack that names a recorded thread's open span. Where a
// thread waits is exact. Where it runs, the function with most samples names the span.
type siteTracker struct {
	// at is the stack of its last AtSite, and sampled the commonest one of the leading function. Both count from 1.
	at, sampled int32
	leader      int32
	simulated   bool
	// The samples of the open span, by stack and by function of the program's own.
	byStack, byFunction map[int32]int
}

func (ix *Index) noteSite(t *threadRow, e *trace.Event) {
	stack, s := int32(0), &t.sites
	if within(e.Object, ix.latest.Stacks) {
		stack = e.Object + 1
	}
	// A simulation's lines come from its replay. All that its lanes need is the call that a thread waits in.
	if s.simulated && stack > 0 && !ix.calls[stack-1] {
		stack = 0
	}
	if e.Kind == trace.AtSite {
		s.at = stack
	} else if stack > 0 {
		s.count(stack, ix.owners[stack-1])
		t.spans.openValue = int64(s.sampled)
	}
}

func (s *siteTracker) count(stack, function int32) {
	if s.byStack == nil {
		s.byStack, s.byFunction = map[int32]int{}, map[int32]int{}
	}
	s.byStack[stack]++
	s.byFunction[function]++
	overtakes := s.sampled == 0 || s.byFunction[function] > s.byFunction[s.leader]
	if overtakes || function == s.leader && s.byStack[stack] > s.byStack[s.sampled] {
		s.leader, s.sampled = function, stack
	}
}

// enter follows a change of the thread's state.
func (t *threadRow) enter(e *trace.Event, state trace.State) {
	k, s := &t.spans, &t.sites
	if uint8(state) == k.openClass && t.status.Step == k.openRef {
		return
	}
	// A hold that was cut short ended at a random moment, which is as good as a sample. The end of any other says nothing of it.
	reason := trace.Reason(e.Detail)
	if e.Kind == trace.Release && !s.simulated && k.openValue == 0 && (reason == trace.ForCheck || reason == trace.ForRequest) {
		k.openValue = int64(s.at)
	}
	k.set(e.At, uint8(state), t.status.Step)
	if s.sampled != 0 {
		s.sampled = 0
		clear(s.byStack)
		clear(s.byFunction)
	}
	switch state {
	case trace.Absent:
		s.at = 0
	case trace.Holding, trace.HoldingNative, trace.RunningFree:
	default:
		k.openValue = int64(s.at)
	}
	if s.simulated && t.status.Activity == trace.Launching && (state == trace.HoldingNative || state == trace.RunningNative) {
		k.openValue = Launch
	}
}

// describeOwners finds, for each new stack, the function that its samples count for.
func (ix *Index) describeOwners(meta *trace.Meta) {
	for _, stack := range meta.Stacks[min(len(ix.owners), len(meta.Stacks)):] {
		ix.calls = append(ix.calls, callOf(meta, int32(len(ix.calls))) != "")
		owner := stack.Function
		if stack.Caller != trace.NoStack {
			below := ix.owners[stack.Caller]
			if !meta.Functions[below].Library && !meta.Functions[owner].NamesOwnCode() {
				owner = below
			}
		}
		ix.owners = append(ix.owners, owner)
	}
}

// nameSites lists the sites of a thread's strip, and makes its spans' values count in that list.
func (ix *Index) nameSites(strip *Strip) {
	numbers := map[int64]int64{0: 0}
	for i, stack := range strip.Spans.Value {
		if _, known := numbers[stack]; !known {
			site := ix.siteOf(stack)
			strip.Sites = append(strip.Sites, site)
			numbers[stack] = int64(len(strip.Sites))
		}
		strip.Spans.Value[i] = numbers[stack]
	}
}

func (ix *Index) siteOf(value int64) SpanSite {
	if value == Launch {
		return SpanSite{Launching: true}
	}
	stack := int32(value - 1)
	site := SpanSite{Frame: ix.latest.Site(stack).Frame, Own: trace.OwnFrame(ix.latest.Frames(stack)), Call: callOf(ix.latest, stack)}
	site.Frame.Dir, site.Own.Dir = "", ""
	return site
}

// callOf names the public function of a library that a simulated program's own code has called, if it is in one.
func callOf(meta *trace.Meta, stack int32) string {
	if meta.Origin != trace.Simulated {
		return ""
	}
	var name string
	for frame := range meta.Frames(stack) {
		switch {
		case frame.Library:
			name = frame.Function[strings.LastIndex(frame.Function, ".")+1:]
		case strings.HasPrefix(name, "_"):
			return ""
		default:
			return name
		}
	}
	return ""
}

// Call names what a simulated thread has called during a span of its lane, if that is a step or a function that may wait.
func (ix *Index) Call(span Span, look *Look) string {
	ix.mu.RLock()
	defer ix.mu.RUnlock()
	if span.Value > 0 {
		return callOf(ix.latest, int32(span.Value-1))
	}
	if within(span.Ref, ix.meta.Steps) && slices.Contains(look.Rules.Calls, ix.meta.Steps[span.Ref].Kind) {
		return string(ix.meta.Steps[span.Ref].Kind)
	}
	return ""
}

package trace

import "encoding/json"

// Format 1 had no stacks. Its AtSite events index a list of Sites, which only grew.
type format1 struct {
	table  StackTable
	stacks []int32 // by site
}

// upgradeMeta gives a Meta the stacks of the sites in its patch, and of those before.
func (f *format1) upgradeMeta(meta *Meta, payload []byte) bool {
	var patch struct {
		Sites []Site
		Kept  struct{ Sites int }
	}
	if json.Unmarshal(payload, &patch) != nil {
		return false
	}
	var added []int32
	for _, site := range patch.Sites {
		added = append(added, f.addSite(site))
	}
	ok := restoreShared(f.stacks, patch.Kept.Sites, &added)
	f.stacks, meta.Functions, meta.Stacks = added, f.table.Functions, f.table.Stacks
	return ok
}

// addSite returns a stack whose Site is the one given.
func (f *format1) addSite(site Site) int32 {
	stack := int32(NoStack)
	for i, frame := range []Frame{site.Caller, site.Via, site.Frame} {
		if frame == (Frame{}) {
			continue
		}
		function := FunctionAt(frame.Function, frame.Dir+frame.File)
		function.Library = function.Library || stack != NoStack || i == 1
		stack = f.table.Push(stack, f.table.Function(function), frame.Line)
	}
	return stack
}

func (f *format1) upgradeEvents(events []Event) {
	for i, e := range events {
		if e.Kind == AtSite && e.Object >= 0 && int(e.Object) < len(f.stacks) {
			events[i].Object = f.stacks[e.Object]
		}
	}
}

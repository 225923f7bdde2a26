package schedule

import (
	"slices"

	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
)

func (t *Thread) access(a *vm.Access, canSwitch bool) {
	_, isWaitList := a.Object.Object().(*system.WaitList)
	r := t.run
	if r.machine.program.Platform.FreeThreaded && canSwitch && t.hasUsed && !isWaitList {
		t.offerSwitch()
		t.useAgain(t.Python.Depth)
	}
	u := Use{Kind: Read, Key: keyOf(a)}
	if _, isGenerator := a.Object.Object().(*vm.Generator); a.Write || isGenerator {
		u.Kind = Write
	}
	if t.Python.HasFrame() {
		u.Site, _ = t.Python.Instruction()
	}
	// The last use may have been the one that gave an instance its __dict__.
	if last, isInstance := t.accessed.Object.Object().(*object.Instance); isInstance && last.Namespace() != nil {
		r.placeOfData(t.accessed.Object)
	}
	owner, inherits := ownerOf(a)
	u.Place = r.placeOfData(owner)
	t.accessed = *a
	t.use(u)
	if u.Kind == Write && !isWaitList {
		t.change()
	}
	const mostUnderWay = 16
	if (a.Kind == vm.Method || a.Kind == vm.Item) && len(t.underWay) < mostUnderWay && t.Python.HasFrame() && !t.Python.InLibrary() {
		t.underWay = append(t.underWay, useUnderWay{u, t.Python.Depth})
	}
	switch {
	case inherits && u.Kind == Read && a.Name != "__dict__":
		u.Place = classes
		t.use(u)
	case u.Key != Whole && !a.Value.Absent() && t.addsKey(a):
		u.Key = order
		t.use(u)
	}
}

// A useUnderWay is one that a built-in announced as it began. If that calls back into Python, or there is no
// GIL, the thread may be switched out before the built-in has done what it said.
type useUnderWay struct {
	Use
	depth int
}

// useAgain follows a place for a switch. It repeats the uses that are under way in frames up to a depth.
func (t *Thread) useAgain(depth int) {
	for _, u := range t.underWay {
		if u.depth <= depth {
			t.accessed = vm.Access{Kind: vm.Method, Object: t.run.Places[u.Place].Object.OrNone()}
			t.use(u.Use)
		}
	}
	t.hasUsed = false
}

// addsKey reports whether a store puts a new key in a dict, or in an instance of the program's.
func (t *Thread) addsKey(a *vm.Access) bool {
	switch o := a.Object.Object().(type) {
	case *object.Dict:
		return a.Kind == vm.Item && o.Peek(a.Key).Absent()
	case *object.Instance:
		return a.Kind == vm.Attribute && !t.Python.InLibrary() && !slices.Contains(o.Names(), a.Name)
	}
	return false
}

// placeOfData gives an instance and its __dict__ one place.
func (r *Run) placeOfData(owner object.Value) int {
	if owner.Absent() {
		return classes
	}
	instance, isInstance := owner.Object().(*object.Instance)
	if !isInstance || instance.Namespace() == nil {
		return r.placeOf(owner, false)
	}
	namespace := object.Of(instance.Namespace())
	if _, known := r.places[namespace]; !known {
		r.places[namespace] = r.placeOf(owner, false)
	}
	return r.places[namespace]
}

// ownerOf returns the object that keeps the data, which is absent for a class, and whether a class may have it instead.
func ownerOf(a *vm.Access) (owner object.Value, inherits bool) {
	switch o := a.Object.Object().(type) {
	case *object.Type:
		return object.Value{}, false
	case *object.Module:
		return object.Of(o.Dict), false
	case *object.Instance:
		inherits = !a.Write && (a.Kind != vm.Attribute || !slices.Contains(o.Names(), a.Name))
		if a.Kind != vm.Attribute && a.Object.Native() != a.Object {
			return a.Object.Native(), false
		}
	}
	return a.Object, inherits
}

// keyOf gives a name the same key as a dict's item of that text, since a namespace can be used either way.
func keyOf(a *vm.Access) uint64 {
	switch a.Kind {
	case vm.Global, vm.Attribute:
		if a.Name != "__dict__" {
			return keyOfText(a.Name)
		}
	case vm.Item, vm.Method:
		text, isText := a.Key.AsString()
		_, isDict := a.Object.Object().(*object.Dict)
		_, isList := a.Object.Object().(*object.List)
		deletes := a.Write && a.Value.Absent()
		switch {
		case isDict && isText:
			return keyOfText(text)
		case a.Key.IsInt() && (isDict || isList && a.Kind == vm.Item && a.Key.Int() >= 0 && !deletes):
			return uint64(a.Key.Int())<<2 | 2
		}
	case vm.Cell:
	}
	return Whole
}

// keyOfText is FNV-1a. Two texts with one key only cost a search more schedules.
func keyOfText(text string) uint64 {
	const longest = 64
	key := uint64(14695981039346656037)
	for i := range min(len(text), longest) {
		key = (key ^ uint64(text[i])) * 1099511628211
	}
	return key | 3
}

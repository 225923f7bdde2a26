package system

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"gilscope/python/object"
)

// A Variable is a name of the program's, or a path from one, with its value.
type Variable struct {
	Name  string
	Value object.Value
}

// A Named is an object that embeds a Part.
type Named interface {
	object.Object
	part() *Part
}

// maxSearched bounds the values that Name looks at.
const maxSearched = 4000

// Name returns what the program calls a lock, a wait list or a gauge, such as "forks[2]" or
// "account.lock", or "" if that cannot be found. It looks through each scope in turn, and runs no Python code.
func Name(t *object.Thread, holder Named, scopes ...[]Variable) string {
	p := holder.part()
	if p.owner.IsNone() {
		return p.suffix
	}
	s := search{target: p.owner, shared: p.shared}
	if s.target.Absent() {
		s.target = object.Of(holder)
	}
	for _, scope := range scopes {
		name := s.through(scope)
		t.Work(int64(len(s.places)) * 50_000)
		if name != "" {
			return name + p.suffix
		}
	}
	return ""
}

// PathTo is Name for any object. It costs the program nothing.
func PathTo(target object.Value, scopes ...[]Variable) string {
	s := search{target: target}
	for _, scope := range scopes {
		if name := s.through(scope); name != "" {
			return name
		}
	}
	return ""
}

type search struct {
	target object.Value
	// A shared part has no owner, since each process has its own objects around it.
	shared bool
	places []place
}

// A place is a value, and the step to it from an earlier place.
type place struct {
	value  object.Value
	parent int // or -1 for a variable
	name   string
	key    object.Value // of an item
}

// through prefers an item to a variable, since the variable of a loop soon holds another: forks[4] to fork.
func (s *search) through(scope []Variable) (name string) {
	s.places = s.places[:0]
	for _, v := range scope {
		s.add(place{value: v.Value, parent: -1, name: v.Name})
	}
	seen := map[object.Value]bool{}
	for i := 0; i != len(s.places); i++ { // the list grows meanwhile
		at := s.places[i]
		found := at.value == s.target || s.shared && s.isWithin(at.value, 4)
		switch {
		case found && name == "" && at.parent < 0:
			name = at.name
		case found && (name == "" || s.isItemOfVariable(at)):
			return s.path(i)
		case !seen[at.value]:
			seen[at.value] = true
			s.open(i)
		}
	}
	return name
}

// isWithin reports whether the target is part of an object of the library, to some depth.
func (s *search) isWithin(v object.Value, depth int) bool {
	o, isInstance := v.Object().(*object.Instance)
	if !isInstance || depth == 0 || isProgramClass(o.Type()) || o.Type().Name == "Process" {
		return v == s.target
	}
	names := o.Names()
	return slices.ContainsFunc(names[:min(len(names), 16)], func(name string) bool { return s.isWithin(o.Get(name), depth-1) })
}

// isProgramClass allows for the name that the program has in a spawned process, __mp_main__.
func isProgramClass(class *object.Type) bool {
	return class.IsClass() && strings.HasSuffix(class.Module(), "main__")
}

func (s *search) isItemOfVariable(p place) bool {
	return !p.key.Absent() && s.places[p.parent].parent < 0 && !s.places[p.parent].value.Is(object.TupleType)
}

func (s *search) add(p place) {
	_, isText := p.value.Object().(*object.Str)
	if p.value.IsObject() && !p.value.Absent() && !isText && len(s.places) < maxSearched {
		s.places = append(s.places, p)
	}
}

// threadFields are where a Thread keeps what the program gave it.
var threadFields = []string{"_target", "_args", "_kwargs"}

// open adds what a value holds, unless it is the library's.
func (s *search) open(i int) {
	items := func(values []object.Value) {
		for n, item := range values[:min(len(values), maxSearched)] {
			s.add(place{value: item, parent: i, key: object.Int(n)})
		}
	}
	switch o := s.places[i].value.Object().(type) {
	case *object.List:
		items(o.Items)
	case *object.Tuple:
		items(o.Items)
	case *object.Dict:
		for key, value, at := o.Next(0); !key.Absent() && at < maxSearched; key, value, at = o.Next(at) {
			if _, isText := key.AsString(); isText || key.IsInt() {
				s.add(place{value: value, parent: i, key: key})
			}
		}
	case *object.Instance:
		for _, name := range o.Names() {
			if isProgramClass(o.Type()) && !slices.Contains(threadFields, name) {
				s.add(place{value: o.Get(name), parent: i, name: name})
			}
		}
	case *object.Type:
		if isProgramClass(o) {
			for _, v := range Variables(o.Own()) {
				s.add(place{value: v.Value, parent: i, name: v.Name})
			}
		}
	}
}

func (s *search) path(i int) string {
	p := s.places[i]
	text, isText := p.key.AsString()
	switch {
	case p.parent < 0:
		return p.name
	case p.key.Absent():
		return s.path(p.parent) + "." + p.name
	case isText:
		return fmt.Sprintf("%s['%.20s']", s.path(p.parent), text)
	}
	return s.path(p.parent) + "[" + strconv.FormatInt(p.key.Int(), 10) + "]"
}

// Variables lists a namespace.
func Variables(names *object.Dict) (variables []Variable) {
	for key, value, at := names.Next(0); !key.Absent() && at < maxSearched; key, value, at = names.Next(at) {
		if name, ok := key.AsString(); ok {
			variables = append(variables, Variable{name, value})
		}
	}
	return variables
}

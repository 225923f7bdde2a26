package replay

import (
	"fmt"
	"iter"
	"regexp"
	"strconv"
	"strings"

	"gilscope/python/lib/system"
	"gilscope/python/number"
	"gilscope/python/object"
	"gilscope/python/text"
	"gilscope/python/vm"
)

// These bound what is shown of a value.
const (
	maxDepth    = 2
	maxChildren = 12
	maxItems    = 6 // in a value's text
	maxText     = 80
)

// A Variable is a value as it is shown. No Python code runs to show it, so a class's own __repr__ plays no part.
type Variable struct {
	// Name is, for a child, such as ".balance" or "[0]".
	Name  string `json:"name"`
	Type  string `json:"type"`
	Value string `json:"value"`
	// Children are its attributes or items, and More counts those that are left out.
	Children []Variable `json:"children,omitempty"`
	More     int        `json:"more,omitempty"`
	// Path names it for a series, if one can follow it: "n", "account.balance" or "counts['a']".
	Path string `json:"path,omitempty"`
}

func describe(name, path string, v object.Value, depth int) Variable {
	shown := Variable{Name: name, Type: v.TypeName(), Value: shorten(repr(v, maxDepth))}
	if _, _, ok := level(v); ok {
		shown.Path = path
	}
	if depth == 0 {
		return shown
	}
	for step, child := range children(v) {
		if len(shown.Children) == maxChildren {
			shown.More = size(v) - maxChildren
			break
		}
		inner := ""
		if path != "" && plainStep.MatchString(step) {
			inner = path + step
		}
		shown.Children = append(shown.Children, describe(step, inner, child, depth-1))
	}
	return shown
}

// stepPattern is an attribute, an index or a key that needs no escapes.
const stepPattern = `\.[\pL\pN_]+|\[-?\d+\]|\['[^'\\…]*'\]`

var plainStep = regexp.MustCompile(`^(?:` + stepPattern + `)$`)

func isOwn(class *object.Type) bool { return class.Module() == "__main__" }

// attributes are those that the program gave an object of its own class, and not those of a base class such as Thread.
func attributes(o *object.Instance) (own []system.Variable) {
	if !isOwn(o.Type()) {
		return nil
	}
	derived := false
	for _, base := range o.Type().MRO {
		derived = derived || base.IsClass() && !isOwn(base)
	}
	for _, name := range o.Names() {
		if !derived || !strings.HasPrefix(name, "_") {
			own = append(own, system.Variable{Name: name, Value: o.Get(name)})
		}
	}
	return own
}

// plain unwraps what only derives from a built-in type.
func plain(v object.Value) object.Object {
	o := v.Native().Object()
	if derived, ok := o.(*object.DerivedDict); ok {
		return derived.Dict
	}
	return o
}

func sequence(v object.Value) []object.Value {
	switch o := plain(v).(type) {
	case *object.List:
		return o.Items
	case *object.Tuple:
		return o.Items
	}
	return nil
}

func children(v object.Value) iter.Seq2[string, object.Value] {
	return func(yield func(string, object.Value) bool) {
		for i, item := range sequence(v) {
			if !yield("["+strconv.Itoa(i)+"]", item) {
				return
			}
		}
		switch o := plain(v).(type) {
		case *object.Dict:
			for key, value, at := o.Next(0); !key.Absent() && yield("["+shorten(repr(key, 1))+"]", value); {
				key, value, at = o.Next(at)
			}
		case *object.Instance:
			for _, attribute := range attributes(o) {
				if !yield("."+attribute.Name, attribute.Value) {
					return
				}
			}
		}
	}
}

// size is the length of a container or the attributes of an object, and otherwise -1.
func size(v object.Value) int {
	switch o := plain(v).(type) {
	case *object.List, *object.Tuple:
		return len(sequence(v))
	case *object.Instance:
		return len(attributes(o))
	case interface{ Len() int }:
		return o.Len()
	}
	return -1
}

// level is what a lane shows of a value: a number, or the length of a container that can change.
func level(v object.Value) (x float64, isLength, ok bool) {
	const largest = 1e300
	switch plain(v).(type) {
	case *object.Instance, *object.Tuple, *object.Str:
		return 0, false, false
	}
	switch {
	case v == object.True:
		return 1, false, true
	case v == object.False:
		return 0, false, true
	case v.IsInt():
		return float64(v.Int()), false, true
	case v.IsFloat():
		return v.Float(), false, v.Float() > -largest && v.Float() < largest
	}
	return float64(size(v)), true, size(v) >= 0
}

func isData(v object.Value) bool {
	_, _, hasLevel := level(v)
	return hasLevel || v.IsNone() || size(v) > 0 || isOwn(v.Type()) || v.Is(object.StrType) || v.Is(object.IntType)
}

func shorten(s string) string {
	short := fmt.Sprintf("%.*s", maxText, s)
	if len(short) < len(s) {
		return short + "…"
	}
	return s
}

func repr(v object.Value, depth int) string {
	switch {
	case v.IsNone():
		return "None"
	case v == object.True:
		return "True"
	case v == object.False:
		return "False"
	case v.IsInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.IsFloat():
		return number.Repr(v.Float())
	}
	switch o := plain(v).(type) {
	case *object.Str:
		s, _ := v.Native().AsString()
		return text.Quote(shorten(s))
	case *object.Bytes:
		return text.QuoteBytes(o.Data[:min(len(o.Data), maxText+1)])
	case *object.BigInt:
		if o.N.BitLen() < 3*maxText {
			return o.N.String()
		}
		return fmt.Sprintf("<int of %d bits>", o.N.BitLen())
	case *object.Range:
		return strings.Replace(fmt.Sprintf("range(%d, %d, %d)", o.Start, o.Stop, o.Step), ", 1)", ")", 1)
	case *object.List:
		return "[" + itemsText(v, depth, false) + "]"
	case *object.Tuple:
		if len(o.Items) == 1 {
			return "(" + itemsText(v, depth, false) + ",)"
		}
		return "(" + itemsText(v, depth, false) + ")"
	case *object.Dict:
		return "{" + itemsText(v, depth, true) + "}"
	case *vm.Function:
		return "<function " + o.Code().Name + ">"
	case *object.Type:
		return "<class " + o.Name + ">"
	case *system.Lock:
		if o.Held {
			return "<" + v.Type().Name + " held>"
		}
		return "<" + v.Type().Name + " free>"
	case *object.Instance:
		return "<" + v.Type().Name + stateOf(o) + ">"
	case interface{ Len() int }:
		return fmt.Sprintf("<%s of %d>", v.TypeName(), o.Len())
	}
	return "<" + v.Type().Name + ">"
}

// stateOf is what there is to say of a queue, an event or a semaphore of the library.
func stateOf(o *object.Instance) string {
	items, flag, permits := o.Get("queue"), o.Get("_flag"), o.Get("_value")
	module := o.Type().Module()
	switch {
	case module == "queue" && !items.Absent() && size(items) >= 0:
		return fmt.Sprintf(" of %d", size(items))
	case module != "threading":
	case flag == object.True:
		return " set"
	case flag == object.False:
		return " unset"
	case permits.IsInt():
		return fmt.Sprintf(" with %d left", permits.Int())
	}
	return ""
}

func itemsText(v object.Value, depth int, withKeys bool) string {
	var items []string
	for step, child := range children(v) {
		if len(items) == maxItems || depth == 0 {
			items = append(items, "…")
			break
		}
		item := repr(child, depth-1)
		if withKeys {
			item = step[1:len(step)-1] + ": " + item
		}
		items = append(items, item)
	}
	return strings.Join(items, ", ")
}

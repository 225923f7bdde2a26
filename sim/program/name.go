package program

import (
	"cmp"
	"fmt"
	"slices"
	"unicode"

	"gilscope/python/lib/system"
	"gilscope/python/vm"
	"gilscope/sim/spec"
)

// maxScopes bounds those of one thread.
const maxScopes = 48

// Scopes lists the variables that a thread can be said to see. Those that all threads see come first. main may be nil.
func Scopes(main, t *vm.Thread) [][]system.Variable {
	scopes := [][]system.Variable{system.Variables(t.Interpreter().Main().Dict)}
	for _, thread := range slices.Compact([]*vm.Thread{main, t}) {
		if thread == nil {
			continue
		}
		var frames []vm.Frame
		for frame := range thread.Calls() {
			if !frame.Library && len(frames) < maxScopes {
				frames = append(frames, frame)
			}
		}
		for _, frame := range slices.Backward(frames) {
			var scope []system.Variable
			for _, v := range frame.Variables() {
				scope = append(scope, system.Variable{Name: v.Name, Value: v.Value})
			}
			scopes = append(scopes, scope)
		}
	}
	return scopes
}

// LibraryCall names the function of the library that the program has called, if the thread is in one.
func LibraryCall(t *vm.Thread) (name string) {
	for frame := range t.Calls() {
		if !frame.Library {
			break
		}
		name = frame.Code.QualifiedName + "()"
	}
	return name
}

// AccessName is what the program calls a variable, such as "n", "account.balance" or "counts['a']".
func AccessName(access *vm.Access, scopes [][]system.Variable) string {
	if access.Kind == vm.Global || access.Kind == vm.Cell {
		return access.Name
	}
	owner := cmp.Or(system.PathTo(access.Object, scopes...), access.Object.TypeName())
	text, isText := access.Key.AsString()
	switch {
	case access.Kind == vm.Attribute:
		return owner + "." + access.Name
	case isText:
		return fmt.Sprintf("%s['%.20s']", owner, text)
	case access.Key.IsInt():
		return fmt.Sprintf("%s[%d]", owner, access.Key.Int())
	}
	return owner + "[…]"
}

// ShortName makes any text of a program's fit for a label: one line, and not too long.
func ShortName(text string) string {
	var name []rune
	for _, r := range text {
		if len(name) == spec.MaxNameLength {
			return string(name[:len(name)-1]) + "…"
		}
		if !unicode.IsGraphic(r) {
			r = ' '
		}
		name = append(name, r)
	}
	return cmp.Or(string(name), "?")
}

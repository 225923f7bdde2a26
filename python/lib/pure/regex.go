package pure

import (
	"fmt"
	"strings"

	"gilscope/python/builtin"
	"gilscope/python/object"
	"gilscope/python/regex"
	"gilscope/python/text"
)

var (
	patternType = object.NewType("re.Pattern")
	matchType   = object.NewType("re.Match")
	scannerType = object.NewIteratorType("callable_iterator")
)

type pattern struct {
	compiled           *regex.Pattern
	source, errorClass Value
}

func (*pattern) Type() *object.Type { return patternType }

func (p *pattern) Walk(w *object.Walker) {
	w.Value(&p.source, &p.errorClass)
	w.Bytes(nodeSize * object.QuickLen(p.source))
}

// nodeSize is about the bytes that a character of a pattern compiles to.
const nodeSize = 160

func (p *pattern) forText() bool { return p.source.Is(object.StrType) }

// read returns a str, or bytes with a code point for each, whichever the pattern is for.
func (p *pattern) read(t *Thread, v Value) string {
	s, isText := v.AsString()
	data, isData := builtin.Data(t, v)
	switch {
	case !isText && !isData:
		panic(object.TypeError.Errorf("expected string or bytes-like object, got '%s'", v.TypeName()))
	case isData && p.forText():
		panic(object.TypeError.Errorf("cannot use a string pattern on a bytes-like object"))
	case isText && !p.forText():
		panic(object.TypeError.Errorf("cannot use a bytes pattern on a string-like object"))
	}
	return s + text.FromLatin1(data)
}

// value undoes read.
func (p *pattern) value(t *Thread, s string) Value {
	builtin.Make.Charge(t, 1)
	if p.forText() {
		return builtin.NewStr(t, s)
	}
	return builtin.NewBytes(t, builtin.Narrow(s))
}

// failure returns what to panic with, for a fault in a pattern or a template.
func (p *pattern) failure(t *Thread, fault *regex.Error, source Value) any {
	if fault.Unsupported {
		return object.Refuse("re.compile(%.60s)", t.Repr(p.source))
	}
	position := object.Int(fault.Position)
	if fault.Position < 0 {
		position = object.None
	}
	return object.To[*object.Exception](t.Call(p.errorClass, object.String(fault.Message), source, position))
}

func compilePattern(t *Thread, args []Value) Value {
	p, flags := &pattern{source: args[0], errorClass: args[2]}, regex.Flags(t.Index(args[1]))
	source := p.read(t, p.source)
	t.Allocate(nodeSize * len(source))
	t.Charge(20_000 + 4_000*len(source)) // CPython's compiler is Python
	if !p.forText() {
		flags |= regex.ASCII
	}
	var fault *regex.Error
	p.compiled, fault = regex.Compile(source, flags)
	if fault != nil {
		panic(p.failure(t, fault, p.source))
	}
	return object.Of(p)
}

func (p *pattern) flags() regex.Flags {
	flags := p.compiled.Flags
	switch {
	case !p.forText():
		return flags &^ regex.ASCII
	case flags&regex.ASCII == 0:
		return flags | regex.Unicode
	default:
		return flags
	}
}

// A scanner finds one match after another.
type scanner struct {
	pattern *pattern
	subject Value
	start   int
	search  regex.Search
}

func (*scanner) Type() *object.Type { return scannerType }

func (s *scanner) Walk(w *object.Walker) {
	object.Ref(w, &s.pattern)
	w.Value(&s.subject)
}

// scan starts on a subject, between two bounds that may be absent.
func (p *pattern) scan(t *Thread, subject, from, to Value) *scanner {
	runes := builtin.Runes(t, p.read(t, subject))
	place := func(v Value, otherwise int) int {
		if v.Absent() {
			return otherwise
		}
		return int(min(max(t.Index(v), 0), int64(len(runes))))
	}
	start := place(from, 0)
	return &scanner{p, subject, start, regex.Search{Text: runes[:place(to, len(runes))], From: start}}
}

func (s *scanner) find(t *Thread) *match {
	builtin.Make.Charge(t, 4)
	t.Allocate((s.pattern.compiled.Groups + 10) * object.ValueSize)
	search := s.search
	search.Spend = func(steps int) { builtin.Copy.Charge(t, steps) }
	found, fault := s.pattern.compiled.Find(search)
	switch {
	case fault != nil:
		panic(s.pattern.failure(t, fault, s.pattern.source))
	case found == nil:
		return nil
	}
	start, end := found.Spans[0][0], found.Spans[0][1]
	s.search.From, s.search.NotEmpty = end, start == end
	return &match{s, found}
}

func (s *scanner) Next(t *Thread) Value {
	m := s.find(t)
	if m != nil {
		return object.Of(m)
	}
	return Value{}
}

// cut calls each with the text before each of at most limit matches, if limit is not 0. It returns the text after them.
func (s *scanner) cut(t *Thread, limit int64, each func(before string, m *match)) string {
	end := 0
	for count := int64(0); limit == 0 || count < limit; count++ {
		m := s.find(t)
		if m == nil {
			break
		}
		each(string(s.search.Text[end:m.found.Spans[0][0]]), m)
		end = m.found.Spans[0][1]
	}
	return string(s.search.Text[end:])
}

type match struct {
	scanner *scanner
	found   *regex.Match
}

func (*match) Type() *object.Type      { return matchType }
func (m *match) Walk(w *object.Walker) { object.Ref(w, &m.scanner) }

// text returns what a group matched, or "".
func (m *match) text(group int) string {
	span := m.found.Spans[group]
	return string(m.scanner.search.Text[max(span[0], 0):max(span[1], 0)])
}

func (m *match) group(t *Thread, group int, otherwise Value) Value {
	if m.found.Spans[group][0] < 0 {
		return otherwise
	}
	return m.scanner.pattern.value(t, m.text(group))
}

func (m *match) groups(t *Thread, otherwise Value) []Value {
	items := builtin.NewItems(t, len(m.found.Spans)-1)
	for i := range items {
		items[i] = m.group(t, i+1, otherwise)
	}
	return items
}

// number returns the group that a number or a name stands for.
func (m *match) number(key Value) int {
	group := -1
	if n, ok := key.AsInt(); ok && n < int64(len(m.found.Spans)) {
		group = int(n)
	} else if name, ok := key.AsString(); ok {
		group = m.scanner.pattern.compiled.Group(name)
	}
	if group < 0 {
		panic(object.IndexError.Errorf("no such group"))
	}
	return group
}

// replacer returns a function that writes what replaces a match, by a template or by a Python function.
func (p *pattern) replacer(t *Thread, out *builtin.Builder, replacement Value) func(*match) {
	if t.IsCallable(replacement) {
		return func(m *match) {
			v := t.Call(replacement, object.Of(m))
			if !v.IsNone() {
				out.Add(t, p.read(t, v))
			}
		}
	}
	source := p.read(t, replacement)
	builtin.Copy.Charge(t, len(source))
	pieces, fault := p.compiled.Template(source)
	if fault != nil {
		panic(p.failure(t, fault, replacement))
	}
	return func(m *match) {
		builtin.Copy.Charge(t, len(pieces))
		for _, piece := range pieces {
			out.Add(t, piece.Text)
			if piece.Group >= 0 {
				out.Add(t, m.text(piece.Group))
			}
		}
	}
}

// substitute is sub, of (replacement, subject, count).
func (p *pattern) substitute(t *Thread, args []Value) (result Value, count int) {
	var out builtin.Builder
	replace := p.replacer(t, &out, args[0])
	out.Add(t, p.scan(t, args[1], Value{}, Value{}).cut(t, t.Index(args[2]), func(before string, m *match) {
		out.Add(t, before)
		replace(m)
		count++
	}))
	return p.value(t, out.String()), count
}

func definePattern() {
	class := patternType
	method := func(signature string, body func(t *Thread, p *pattern, args []Value) Value) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, object.To[*pattern](args[0]), args[1:]) })
	}
	const bounded = "(self, /, string, pos=?, endpos=?)"
	for _, name := range []string{"search", "match", "fullmatch"} {
		method(name+bounded, func(t *Thread, p *pattern, args []Value) Value {
			s := p.scan(t, args[0], args[1], args[2])
			s.search.Anchored, s.search.Whole = name != "search", name == "fullmatch"
			return s.Next(t).OrNone()
		})
	}
	method("finditer"+bounded, func(t *Thread, p *pattern, args []Value) Value {
		return object.Of(p.scan(t, args[0], args[1], args[2]))
	})
	method("findall"+bounded, func(t *Thread, p *pattern, args []Value) Value {
		s, empty := p.scan(t, args[0], args[1], args[2]), p.value(t, "")
		var items []Value
		for m := s.find(t); m != nil; m = s.find(t) {
			if p.compiled.Groups > 1 {
				items = t.Append(items, object.TupleOf(m.groups(t, empty)))
			} else {
				items = t.Append(items, m.group(t, p.compiled.Groups, empty))
			}
		}
		return object.NewList(items)
	})
	method("split(self, /, string, maxsplit=0)", func(t *Thread, p *pattern, args []Value) Value {
		var items []Value
		rest := p.scan(t, args[0], Value{}, Value{}).cut(t, t.Index(args[1]), func(before string, m *match) {
			items = append(t.Append(items, p.value(t, before)), m.groups(t, object.None)...)
		})
		return object.NewList(t.Append(items, p.value(t, rest)))
	})
	method("sub(self, /, repl, string, count=0)", func(t *Thread, p *pattern, args []Value) Value {
		result, _ := p.substitute(t, args)
		return result
	})
	method("subn(self, /, repl, string, count=0)", func(t *Thread, p *pattern, args []Value) Value {
		result, count := p.substitute(t, args)
		return object.NewTuple(result, object.Int(count))
	})
	method("__repr__(self, /)", func(t *Thread, p *pattern, _ []Value) Value {
		flags := strings.Join((p.flags() &^ regex.Unicode).Names(), "|re.")
		if flags != "" {
			flags = ", re." + flags
		}
		return object.String(fmt.Sprintf("re.compile(%.200s%s)", t.Repr(p.source), flags))
	})
	class.DefineField("groupindex", func(t *Thread, self Value) Value {
		groups := new(object.Dict)
		for _, name := range object.To[*pattern](self).compiled.Names {
			groups.SetName(t, name.Text, object.Int(name.Group))
		}
		return t.CallMethod(t.Frames.Import("types"), "MappingProxyType", object.Of(groups))
	}, nil)
	builtin.Field(class, "pattern", func(p *pattern) Value { return p.source })
	builtin.Field(class, "flags", func(p *pattern) Value { return object.Int(p.flags()) })
	builtin.Field(class, "groups", func(p *pattern) Value { return object.Int(p.compiled.Groups) })
}

func defineMatch() {
	class := matchType
	method := func(signature string, body func(t *Thread, m *match, args []Value) Value) {
		class.Define(signature, func(t *Thread, args []Value) Value { return body(t, object.To[*match](args[0]), args[1:]) })
	}
	method("__getitem__(self, key, /)", func(t *Thread, m *match, args []Value) Value { return m.group(t, m.number(args[0]), object.None) })
	method("group(self, first=0, /, *others)", func(t *Thread, m *match, args []Value) Value {
		items := builtin.NewItems(t, len(args))
		for i, key := range args {
			items[i] = m.group(t, m.number(key), object.None)
		}
		if len(items) == 1 {
			return items[0]
		}
		return object.TupleOf(items)
	})
	method("groups(self, /, default=None)", func(t *Thread, m *match, args []Value) Value { return object.TupleOf(m.groups(t, args[0])) })
	method("groupdict(self, /, default=None)", func(t *Thread, m *match, args []Value) Value {
		named := new(object.Dict)
		for _, name := range m.scanner.pattern.compiled.Names {
			named.SetName(t, name.Text, m.group(t, name.Group, args[0]))
		}
		return object.Of(named)
	})
	for side, name := range []string{"start", "end"} {
		method(name+"(self, group=0, /)", func(_ *Thread, m *match, args []Value) Value {
			return object.Int(m.found.Spans[m.number(args[0])][side])
		})
	}
	method("span(self, group=0, /)", func(_ *Thread, m *match, args []Value) Value {
		span := m.found.Spans[m.number(args[0])]
		return object.NewTuple(object.Int(span[0]), object.Int(span[1]))
	})
	method("expand(self, /, template)", func(t *Thread, m *match, args []Value) Value {
		var out builtin.Builder
		m.scanner.pattern.replacer(t, &out, args[0])(m)
		return m.scanner.pattern.value(t, out.String())
	})
	method("__repr__(self, /)", func(t *Thread, m *match, _ []Value) Value {
		span := m.found.Spans[0]
		return object.String(fmt.Sprintf("<re.Match object; span=(%d, %d), match=%.50s>", span[0], span[1], t.Repr(m.group(t, 0, object.None))))
	})
	builtin.Field(class, "string", func(m *match) Value { return m.scanner.subject })
	builtin.Field(class, "re", func(m *match) Value { return object.Of(m.scanner.pattern) })
	builtin.Field(class, "pos", func(m *match) Value { return object.Int(m.scanner.start) })
	builtin.Field(class, "endpos", func(m *match) Value { return object.Int(len(m.scanner.search.Text)) })
	builtin.Field(class, "lastindex", func(m *match) Value {
		if m.found.Last == 0 {
			return object.None
		}
		return object.Int(m.found.Last)
	})
	builtin.Field(class, "lastgroup", func(m *match) Value {
		for _, name := range m.scanner.pattern.compiled.Names {
			if name.Group == m.found.Last {
				return object.String(name.Text)
			}
		}
		return object.None
	})
}

func fillRegex(m *object.Module) {
	definePattern()
	defineMatch()
	for _, class := range []*object.Type{patternType, matchType} {
		class.Final = true
		for _, signature := range []string{"__copy__(self, /)", "__deepcopy__(self, memo, /)"} {
			class.Define(signature, func(_ *Thread, args []Value) Value { return args[0] })
		}
	}
	m.Add(patternType, matchType)
	m.Define("compile(pattern, flags, error, /)", compilePattern)
}

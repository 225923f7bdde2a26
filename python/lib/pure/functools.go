package pure

import (
	"gilscope/python/builtin"
	"gilscope/python/cost"
	"gilscope/python/object"
)

var (
	partialType = object.NewType("functools.partial")
	cacheType   = object.NewType("functools._lru_cache_wrapper")
)

type partial struct {
	function Value
	args     []Value
	keywords *object.Dict
	object.Attrs
}

func (*partial) Type() *object.Type { return partialType }

func (p *partial) Walk(w *object.Walker) {
	w.Value(&p.function)
	w.Values(&p.args)
	object.Ref(w, &p.keywords)
	p.Attrs.Walk(w)
}

func (p *partial) Call(t *Thread, args []Value, names []string) Value {
	all := builtin.CloneItems(t, p.args, args...)
	if p.keywords.Len() == 0 {
		return t.CallNamed(p.function, all, names)
	}
	keywords, positional := builtin.CopyDict(t, object.Of(p.keywords)), len(all)-len(names)
	for i, name := range names {
		keywords.SetName(t, name, all[positional+i])
	}
	return t.CallDict(p.function, all[:positional], object.Of(keywords))
}

func definePartial() {
	class := partialType
	class.DefineCall()
	class.Define("__new__(cls, /, *args, **keywords)", func(t *Thread, args []Value) Value {
		switch {
		case len(args) < 3:
			panic(object.TypeError.Errorf("type 'partial' takes at least one argument"))
		case !t.IsCallable(args[2]):
			panic(object.TypeError.Errorf("the first argument must be callable"))
		}
		p := &partial{function: args[2], keywords: new(object.Dict)}
		if inner, ok := p.function.Object().(*partial); ok && inner.Attributes(t).Len() == 0 {
			p.function, p.args, p.keywords = inner.function, inner.args, inner.keywords.Copy(t)
		}
		p.args = builtin.CloneItems(t, p.args, args[3:]...)
		builtin.Update(t, p.keywords, Value{}, args[1])
		return object.Of(p)
	})
	builtin.Field(class, "func", func(p *partial) Value { return p.function })
	builtin.Field(class, "args", func(p *partial) Value { return object.TupleOf(p.args) })
	builtin.Field(class, "keywords", func(p *partial) Value { return object.Of(p.keywords) })
	class.Define("__repr__(self, /)", func(t *Thread, args []Value) Value {
		p := object.To[*partial](args[0])
		return showCall(t, args[0].Type().FullName(), builtin.CloneItems(t, []Value{p.function}, p.args...), object.Of(p.keywords))
	})
}

// A cache is a function under lru_cache. As in CPython it holds no lock during a call, so two threads may both miss.
type cache struct {
	function, maxSize, newInfo Value
	typed                      bool
	results                    *object.Dict // the most recent last
	hits, misses               int
	object.Attrs
}

func (*cache) Type() *object.Type { return cacheType }

func (c *cache) Walk(w *object.Walker) {
	w.Value(&c.function, &c.maxSize, &c.newInfo)
	object.Ref(w, &c.results)
	c.Attrs.Walk(w)
}

func (c *cache) key(t *Thread, args []Value, names []string) Value {
	if len(args) == 1 && len(names) == 0 && (args[0].IsInt() || args[0].Type() == object.StrType) {
		return args[0]
	}
	parts := builtin.CloneItems(t, args)
	for _, name := range names {
		parts = append(parts, object.Of(cacheType), object.String(name))
	}
	for i := 0; c.typed && i < len(args); i++ {
		parts = append(parts, object.Of(args[i].Type()))
	}
	return object.TupleOf(parts)
}

func (c *cache) Call(t *Thread, args []Value, names []string) Value {
	if c.maxSize == object.Int(0) {
		c.misses++
		return t.CallNamed(c.function, args, names)
	}
	key, bounded := c.key(t, args, names), c.maxSize.IsInt()
	t.Spend(t.Costs.Table[cost.Native] + t.Costs.Lookup)
	t.Use(object.Of(c.results), bounded)
	result := c.results.Get(t, key)
	if !result.Absent() {
		c.hits++
		if bounded {
			c.results.Move(t, key, true)
		}
		return result
	}
	c.misses++
	result = t.CallNamed(c.function, args, names)
	t.Spend(t.Costs.Lookup)
	t.Use(object.Of(c.results), true)
	c.results.SetDefault(t, key, result)
	if bounded && int64(c.results.Len()) > c.maxSize.Int() {
		c.results.Pop(t, false)
	}
	return result
}

func defineCache() {
	class := cacheType
	class.DefineCall()
	class.DefineBinding()
	class.Define("__new__(cls, user_function, maxsize, typed, cache_info_type, /)", func(t *Thread, args []Value) Value {
		return object.Of(&cache{function: args[1], maxSize: args[2], typed: t.Truth(args[3]), newInfo: args[4], results: new(object.Dict)})
	})
	class.Define("cache_info(self, /)", func(t *Thread, args []Value) Value {
		c := object.To[*cache](args[0])
		return t.Call(c.newInfo, object.Int(c.hits), object.Int(c.misses), c.maxSize, object.Int(c.results.Len()))
	})
	builtin.Procedure(class, "cache_clear(self, /)", func(t *Thread, args []Value) {
		c := object.To[*cache](args[0])
		c.results.Clear(t)
		c.hits, c.misses = 0, 0
	})
}

func fillFunctools(m *object.Module) {
	definePartial()
	defineCache()
	m.Add(partialType, cacheType)
	m.Define("reduce(function, iterable, /, initial=?)", func(t *Thread, args []Value) Value {
		total := args[2]
		for item := range t.Each(args[1]) {
			if !total.Absent() {
				item = t.Call(args[0], total, item)
			}
			total = item
		}
		if total.Absent() {
			panic(object.TypeError.Errorf("reduce() of empty iterable with no initial value"))
		}
		return total
	})
}

package vm

import (
	"strings"

	"gilscope/python/object"
)

// Import implements object.Frames.
func (t *Thread) Import(name string) Value {
	module := t.findModule(name)
	if !module.Absent() {
		return module
	}
	parent, child := cutModule(name)
	if t.machine.InCPython(parent, child) {
		panic(object.Refuse("import %s", name))
	}
	e := object.ModuleNotFoundError.Errorf("No module named '%s'", name)
	e.Set("name", object.String(name))
	panic(e)
}

func cutModule(name string) (parent, child string) {
	dot := strings.LastIndexByte(name, '.')
	return name[:max(dot, 0)], name[dot+1:]
}

// findModule imports a module, or returns the zero Value if there is none.
func (t *Thread) findModule(name string) Value {
	m := t.machine
	if module := m.Modules.GetName(name); !module.Absent() {
		return module
	}
	var parent Value
	parentName, child := cutModule(name)
	if parentName != "" {
		parent = t.Import(parentName)
		module := m.Modules.GetName(name)
		if !module.Absent() {
			return module
		}
	}
	module := t.load(name)
	if !module.Absent() {
		m.Modules.SetName(&t.Thread, name, module)
		if owner, ok := parent.Object().(*object.Module); ok {
			owner.Dict.SetName(&t.Thread, child, module)
		}
	}
	return module
}

// load makes a module. That takes no simulated time, so no other thread can see it half made.
func (t *Thread) load(name string) Value {
	m := t.machine
	native := m.config.Natives[name]
	if native != nil {
		return object.Of(native())
	}
	source, isPackage := m.config.Library(name)
	if source == nil {
		if m.config.Missing == nil {
			return Value{}
		}
		return m.config.Missing(t, name)
	}
	module := object.NewModule(name)
	packageName, _ := cutModule(name)
	if isPackage {
		packageName = name
	}
	module.Set("__package__", object.Constant(packageName))
	module.Set("__doc__", constantValue(source.Doc))
	m.Modules.SetName(&t.Thread, name, object.Of(module))
	free := t.SetFree(true)
	e := t.Try(func() { t.Exec(source, module.Dict) })
	t.SetFree(free)
	if e != nil {
		m.Modules.Delete(&t.Thread, object.String(name))
		panic(e)
	}
	return m.Modules.GetName(name)
}

// importStatement returns a module, or its top package.
func (t *Thread) importStatement(c *code, name string, itself bool) Value {
	relative := strings.TrimLeft(name, ".")
	if relative != name {
		base, _ := c.globals.GetName("__package__").AsString()
		for range len(name) - len(relative) - 1 {
			base, _ = cutModule(base)
		}
		if base == "" {
			panic(object.ImportError.Errorf("attempted relative import with no known parent package"))
		}
		name = strings.TrimSuffix(base+"."+relative, ".")
	}
	module := t.Import(name)
	if top, _, dotted := strings.Cut(name, "."); dotted && !itself {
		return t.Import(top)
	}
	return module
}

func (t *Thread) importFrom(v Value, name string) Value {
	module, ok := v.Object().(*object.Module)
	if !ok {
		return t.GetAttr(v, name)
	}
	owner, _ := module.Dict.GetName("__package__").AsString()
	if owner == module.Name && module.Dict.GetName(name).Absent() {
		child := t.findModule(module.Name + "." + name)
		if !child.Absent() {
			return child
		}
	}
	found := t.LookupAttr(v, name)
	if found.Absent() {
		e := object.ImportError.Errorf("cannot import name '%s' from '%s' (unknown location)", name, module.Name)
		e.Set("name", object.String(module.Name))
		panic(e)
	}
	return found
}

func (t *Thread) importStar(globals *object.Dict, v Value) {
	module, ok := v.Object().(*object.Module)
	if !ok {
		panic(object.Refuse("import *"))
	}
	if module.Library {
		t.machine.starred = append(t.machine.starred, module.Name)
	}
	names := module.Dict.GetName("__all__")
	if !names.Absent() {
		for name := range t.Each(names) {
			globals.Set(&t.Thread, name, t.importFrom(v, object.AttributeName(name)))
		}
		return
	}
	for name, value := range module.Dict.All() {
		if !strings.HasPrefix(t.Str(name), "_") {
			globals.Set(&t.Thread, name, value)
		}
	}
}

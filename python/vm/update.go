package vm

import "slices"

// storedBy returns the register whose value an op stores in a variable, if it does.
func storedBy(ip *op) (r register, stores bool) {
	switch ip.code {
	case opStoreGlobal:
		return ip.b, true
	case opStoreCell:
		return ip.c, true
	default:
		return ip.a, ip.code == opStoreAttr || ip.code == opStoreItem
	}
}

// findUpdates pairs each read with the ops that may write it back. Whether a call is one
// of a getter or a setter is known only when the code runs, so here any may be.
func (f *flow) findUpdates() {
	returned := map[*term]bool{}
	for i := range f.steps {
		ip, step := &f.code.ops[i], &f.steps[i]
		r, stores := storedBy(ip)
		switch {
		case step.facts == nil:
		case stores:
			f.addStore(i, step.fact(r).sources)
		case ip.code == opCall && len(ip.site.keywords) == 0:
			for _, source := range sourcesOf(step.arguments(ip)) {
				f.addSink(source, i)
			}
		case ip.code == opReturn && !step.fact(ip.b).term.constant.IsNone():
			result := step.fact(ip.b)
			returned[result.term], f.gets = true, f.lastRead(result.term, result.sources)
		}
	}
	if len(returned) > 1 {
		f.gets = -1
	}
	for read := range f.steps {
		if len(f.steps[read].sinks) > 0 {
			f.addOpen(read)
		}
	}
}

// lastRead finds the latest read of a variable among some sources, or returns -1.
func (f *flow) lastRead(variable *term, sources []int) int {
	for _, source := range slices.Backward(sources) {
		if source >= 0 && f.steps[source].variable == variable {
			return source
		}
	}
	return -1
}

func (f *flow) addStore(store int, sources []int) {
	step := &f.steps[store]
	read := f.lastRead(step.variable, sources)
	if read >= 0 {
		f.addSink(read, store)
		return
	}
	for _, source := range sources {
		switch {
		case source < 0:
			step.parameters, f.sets = append(step.parameters, ^source), true
		case f.code.ops[source].code == opCall || f.code.ops[source].site.name == f.code.ops[store].site.name && step.variable.name != "":
			f.addSink(source, store) // A getter, or the same attribute by another name of its object.
		}
	}
}

func (f *flow) addSink(read, sink int) {
	if read >= 0 && len(f.code.ops[read].site.keywords) == 0 {
		f.steps[read].sinks = append(f.steps[read].sinks, sink)
	}
}

// addOpen marks the ops from a read to its last sink, or to the end of a loop that has the sink and not the read.
func (f *flow) addOpen(read int) {
	last := slices.Max(f.steps[read].sinks)
	holds := func(known fact) bool { return slices.Contains(known.sources, read) }
	for i := last; i < len(f.steps) && (f.steps[i].facts == nil || slices.ContainsFunc(f.steps[i].facts, holds)); i++ {
		ip := &f.code.ops[i]
		target := i + int(ip.a/opSize)
		if ip.code >= opJump && ip.code < opForIter && target > read && target <= last {
			last = i
		}
	}
	for i := read; i <= last; i++ {
		if i == read || slices.ContainsFunc(f.steps[i].facts, holds) {
			f.steps[i].open = append(f.steps[i].open, read)
		}
	}
}

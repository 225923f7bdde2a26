package vm

import (
	"slices"
	"unsafe"

	"gilscope/python/compile"
)

// A flow says what each register of some code holds before each op, and what that was computed from.
//
// It has only what is true on every path. So a source is always the latest run of its op: the first path into a loop lacks it.
type flow struct {
	code  *code
	steps []flowStep // by op; empty if the code is too large
	terms map[term]*term
	// loops has, for each op that a later one leads to, what those have ruled out.
	loops map[int][]limit
	// gets is the op whose variable the code returns as it is, or -1. sets is true if it may store a parameter in one.
	gets int
	sets bool
}

type flowStep struct {
	// facts are by register, and nil if nothing leads here. changed lists the registers that the op writes.
	facts   []fact
	changed []register
	// variable is the one that the op reads or stores, if any.
	variable *term
	// sinks are the stores and calls that may write back what the op reads.
	sinks []int
	// open are the reads that a sink may yet write back.
	open []int
	// parameters are those from which a store's value is computed, if it is not from the variable itself.
	parameters []int
}

type fact struct {
	term *term
	// sources are the reads and calls, by their ops, from which it was computed, in order. Parameter n is ^n.
	sources []int
}

// A limit is what the end of a loop leaves true of a register at its start.
type limit struct {
	varies bool
	lost   []int
}

// These bound the cost of a flow.
const (
	maxFacts   = 1 << 18
	maxSources = 32
	maxPasses  = 16
)

// flowOf analyses lowered code when it is first asked to.
func flowOf(c *code) *flow {
	if c.flow != nil {
		return c.flow
	}
	f := &flow{code: c, gets: -1, terms: map[term]*term{}, loops: map[int][]limit{}}
	c.flow = f
	for range maxPasses {
		if len(c.ops)*c.size <= maxFacts && f.pass() {
			f.findUpdates()
			f.terms, f.loops = nil, nil
			return f
		}
	}
	f.steps = nil
	return f
}

func (f *flow) index(ip *op) int {
	return int((uintptr(unsafe.Pointer(ip)) - uintptr(unsafe.Pointer(&f.code.ops[0]))) / uintptr(opSize))
}

func (f *flow) at(ip *op) *flowStep { return &f.steps[f.index(ip)] }

func (s *flowStep) fact(r register) fact { return s.facts[r/registerSize] }

func (s *flowStep) changes(r register) bool { return slices.Contains(s.changed, r) }

// arguments are those of an opCall.
func (s *flowStep) arguments(ip *op) []fact { return s.facts[ip.b/registerSize+1:][:ip.c] }

func (f *flow) term(x term) *term {
	known := f.terms[x]
	if known == nil {
		known = &x
		f.terms[x] = known
	}
	return known
}

// pass goes through the code once, and reports whether no loop has ruled out anything more.
func (f *flow) pass() (settled bool) {
	c := f.code
	f.steps, settled = make([]flowStep, len(c.ops)), true
	f.steps[0].facts = f.start()
	for i := range c.ops {
		ip, step := &c.ops[i], &f.steps[i]
		if step.facts == nil {
			continue
		}
		for r, limit := range f.loops[i] {
			f.narrow(i, r, limit.varies, func(source int) bool { return slices.Contains(limit.lost, source) })
		}
		lead := func(to int, facts []fact) { settled = f.lead(i, to, facts) && settled }
		after := f.transfer(i)
		if ip.site.Handler != compile.NoHandler {
			settled = f.leadToHandler(i, after) && settled
		}
		switch {
		case ip.code == opForIter:
			lead(i+int(ip.c/opSize), step.facts)
		case ip.code >= opJump && ip.code < opForIter:
			lead(i+int(ip.a/opSize), after)
		}
		ends := ip.code == opJump || ip.code == opReturn || ip.code == opStack && !ip.site.Op.FallsThrough()
		if !ends && i+1 < len(c.ops) {
			lead(i+1, after)
		}
	}
	return settled
}

func (f *flow) start() []fact {
	facts := make([]fact, f.code.size)
	for slot := range facts {
		facts[slot].term = f.term(term{kind: parameterTerm, number: slot})
		if slot < f.code.source.Positional {
			facts[slot].sources = []int{^slot}
		}
	}
	for _, k := range f.code.constants {
		facts[k.register/registerSize] = fact{term: f.term(term{kind: constantTerm, constant: k.value})}
	}
	return facts
}

func (f *flow) narrow(at, r int, varies bool, isLost func(source int) bool) {
	known := &f.steps[at].facts[r]
	if varies {
		known.term = f.term(term{kind: joinedTerm, number: at, register: register(r)})
	}
	if slices.ContainsFunc(known.sources, isLost) {
		known.sources = slices.DeleteFunc(slices.Clone(known.sources), isLost)
	}
}

// lead joins a path to an op. It reports false if that is an earlier one, which has assumed too much.
func (f *flow) lead(from, to int, facts []fact) (agrees bool) {
	known := f.steps[to].facts
	if known == nil && to > from {
		f.steps[to].facts = slices.Clone(facts)
		return true
	}
	if to > from {
		for r, other := range facts {
			f.narrow(to, r, known[r].term != other.term, func(source int) bool { return !slices.Contains(other.sources, source) })
		}
		return true
	}
	if f.loops[to] == nil && known != nil {
		f.loops[to] = make([]limit, len(facts))
	}
	agrees = true
	for r := range known {
		limit := &f.loops[to][r]
		if known[r].term != facts[r].term && !limit.varies {
			limit.varies, agrees = true, false
		}
		for _, source := range known[r].sources {
			if !slices.Contains(facts[r].sources, source) {
				limit.lost, agrees = append(limit.lost, source), false
			}
		}
	}
	return agrees
}

// leadToHandler is lead for an exception. Nearly any op can raise and few do, so a handler gets the sources that its block ends with.
func (f *flow) leadToHandler(from int, after []fact) (agrees bool) {
	c := f.code
	handler, caught := c.ops[from].site.Handler, slices.Clone(f.steps[from].facts)
	slot := c.locals + int(c.source.Handlers[handler].Depth)
	caught[slot] = fact{term: f.term(term{number: ^int(handler)})}
	to := f.index(c.handlers[handler])
	agrees = f.lead(from, to, caught)
	if to > from {
		for r := range slot {
			f.steps[to].facts[r].sources = after[r].sources
		}
	}
	return agrees
}

// transfer returns the facts after an op.
func (f *flow) transfer(i int) []fact {
	ip, step := &f.code.ops[i], &f.steps[i]
	after := slices.Clone(step.facts)
	step.variable = f.variableOf(ip, step)
	put := func(r register, x *term, from ...fact) {
		if x == nil || x.size() > maxTermSize {
			x = f.term(term{number: i, register: r})
		}
		after[r/registerSize], step.changed = fact{x, sourcesOf(from)}, append(step.changed, r)
	}
	in, self := step.fact, fact{sources: []int{i}}
	switch ip.code {
	case opMove:
		put(ip.a, in(ip.b).term, in(ip.b))
	case opConstant:
		put(ip.a, f.term(term{kind: constantTerm, constant: ip.k}))
	case opLoadGlobal, opLoadCell:
		put(ip.a, step.variable, self)
	case opLoadAttr:
		put(ip.a, step.variable, in(ip.b), self)
	case opLoadItem:
		put(ip.a, step.variable, in(ip.b), in(ip.c), self)
	case opStoreGlobal, opStoreCell, opStoreAttr, opStoreItem:
		f.forget(i, after)
	case opLoadMethod:
		put(ip.a, f.term(term{kind: methodTerm, name: ip.site.name, left: in(ip.b).term}))
		put(ip.a+registerSize, in(ip.b).term, in(ip.b))
	case opAdd, opSubtract, opMultiply, opDivide, opFloorDivide, opModulo, opAnd, opXor, opShiftRight, opBinary:
		x := term{kind: arithmeticTerm, number: int(ip.site.Arg), left: in(ip.b).term, right: in(ip.c).term}
		put(ip.a, f.term(x), in(ip.b), in(ip.c))
	case opCompare:
		put(ip.a, nil, in(ip.b), in(ip.c))
	case opUnary, opForIter, opDelegate:
		put(ip.a, nil, in(ip.b))
	case opYield:
		put(ip.a, nil)
	case opUnpackTwo:
		put(ip.a, nil, in(ip.b))
		put(ip.c, nil, in(ip.b))
	case opAppend:
		put(ip.b, nil, in(ip.b), in(ip.c))
	case opCall:
		put(ip.b, nil)
		put(ip.a, nil, append(slices.Clone(step.arguments(ip)), self)...)
	case opStack:
		f.transferStack(ip, step, put)
	default:
	}
	return after
}

func (f *flow) transferStack(ip *op, step *flowStep, put func(register, *term, ...fact)) {
	in, depth := ip.site.Instruction, int(ip.b/registerSize)
	after := depth + int(in.Effect(false))
	switch {
	case in.Op == compile.BuildTuple && in.Arg == 2:
		parts := step.facts[depth-2 : depth]
		put(ip.a, f.term(term{kind: pairTerm, left: parts[0].term, right: parts[1].term}), parts...)
	case makesOne(in.Op):
		put(ip.a, nil, step.facts[after-1:depth]...)
	case in.Op == compile.DeleteFast || in.Op == compile.MakeCell:
		put(slotRegister(in.Arg), nil)
	case in.Op == compile.ListExtend || in.Op == compile.SetUpdate || in.Op == compile.DictUpdate:
		put(ip.b-2*registerSize, nil, step.facts[depth-2:depth]...)
	default:
		for slot := max(depth-1, f.code.locals); slot < after; slot++ {
			put(slotRegister(int32(slot)), nil)
		}
	}
}

func sourcesOf(facts []fact) (sources []int) {
	for _, from := range facts {
		sources = append(sources, from.sources...)
	}
	slices.Sort(sources)
	sources = slices.Compact(sources)
	return sources[max(len(sources)-maxSources, 0):]
}

// variableOf takes a call of get for a read of an item.
func (f *flow) variableOf(ip *op, step *flowStep) *term {
	x := term{name: ip.site.name}
	switch ip.code {
	case opLoadGlobal, opStoreGlobal:
		x.kind = termKind(Global)
	case opLoadCell, opStoreCell:
		x.kind, x.left = termKind(Cell), step.fact(ip.b).term
	case opLoadAttr, opStoreAttr:
		x.kind, x.left = termKind(Attribute), step.fact(ip.b).term
	case opLoadItem, opStoreItem:
		x.kind, x.left, x.right = termKind(Item), step.fact(ip.b).term, step.fact(ip.c).term
	case opCall:
		callee, args := step.fact(ip.b).term, step.arguments(ip)
		if callee.kind != methodTerm || callee.name != "get" || len(args) < 2 {
			return nil
		}
		x.kind, x.left, x.right = termKind(Item), args[0].term, args[1].term
	default:
		return nil
	}
	x.kind += variableTerm
	return f.term(x)
}

// forget drops what a store makes untrue: once i has changed, a[i] is another variable.
func (f *flow) forget(store int, facts []fact) {
	stored := f.steps[store].variable
	hasMoved := func(source int) bool {
		return source >= 0 && f.steps[source].variable != stored && f.steps[source].variable.contains(stored)
	}
	for r := range facts {
		if facts[r].term.contains(stored) {
			facts[r].term = f.term(term{number: store, register: slotRegister(int32(r))})
		}
		if slices.ContainsFunc(facts[r].sources, hasMoved) {
			facts[r].sources = slices.DeleteFunc(slices.Clone(facts[r].sources), hasMoved)
		}
	}
}

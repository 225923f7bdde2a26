package interp

import (
	"gilscope/internal/words"
	"gilscope/sim/bytecode"
	"gilscope/trace"
)

// instructionsPerIteration is the length of the countdown loop in bytecode.
const instructionsPerIteration = 9

// statements is a thread's state between its bytecode steps.
type statements struct {
	frame bytecode.Frame // kept for its stack's memory
	// locals has those that the thread has stored, and firstLocals is shared with its group.
	locals, firstLocals map[string]int64
}

// bytecodeStep visits every instruction, where other steps skip from one
// possible switch to the next, so that the trace shows the value stack at work.
func (c *compiler) bytecodeStep(s site) action {
	code, err := c.locals.Compile(s.Step)
	if err != nil {
		c.err = words.Error("words.about", c.meta.Steps[s.id].Path, err)
	}
	first := int32(len(c.meta.Instructions))
	for _, in := range code {
		c.meta.Instructions = append(c.meta.Instructions, trace.InstructionInfo{Step: int(s.id), Op: in.Op, Arg: in.Arg, Checks: in.Checks})
		if in.Op == "LOAD_GLOBAL" || in.Op == "STORE_GLOBAL" {
			c.counter(in.Arg)
		}
	}
	each := max(1, c.work(1).time/instructionsPerIteration)
	given := c.locals.SetBy(s.Step)
	return func(t *thread) {
		for name, value := range given {
			stackWatcher{t}.StoreLocal(name, value)
		}
		for i := range code {
			in, ticker := &code[i], t.ticker()
			if in.Checks && t.interpreter.tick != nil {
				ticker--
			}
			t.emit(trace.Instruction, first+int32(i), ticker)
			if err := t.frame.Execute(in, stackWatcher{t}); err != nil {
				t.fault(s, s.Bytecode, err)
			}
			t.done += each
			t.cpu.Spend(each)
			if in.Checks {
				t.pass(1)
			}
		}
	}
}

// fault fails the run at a step whose arithmetic cannot be done. It does not return.
func (t *thread) fault(s site, text string, err error) {
	t.fail(words.Error("statement.failed", t.meta.Steps[s.id].Path, text, t.meta.Threads[t.id].Name, err))
	t.sleep(wait{})
}

// A stackWatcher is the bytecode.Env of a thread.
type stackWatcher struct{ thread *thread }

func (w stackWatcher) Load(name string) int64 { return w.thread.load(w.thread.counters[name]) }

func (w stackWatcher) Store(name string, value int64) { w.thread.store(w.thread.counters[name], value) }

// LoadLocal looks in the running task, then in its thread, and then among the first values.
func (w stackWatcher) LoadLocal(name string) int64 {
	t := w.thread
	if t.task != nil {
		if value, ok := t.task.locals[name]; ok {
			return value
		}
	}
	if value, ok := t.locals[name]; ok {
		return value
	}
	return t.firstLocals[name]
}

func (w stackWatcher) StoreLocal(name string, value int64) {
	locals := &w.thread.locals
	task := w.thread.task
	if task != nil {
		locals = &task.locals
	}
	if *locals == nil {
		*locals = map[string]int64{}
	}
	(*locals)[name] = value
}

func (w stackWatcher) Pushed(value int64) { w.thread.emit(trace.Push, 0, value) }
func (w stackWatcher) Popped(value int64) { w.thread.emit(trace.Pop, 0, value) }

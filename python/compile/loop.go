package compile

import "gilscope/python/syntax"

func (c *compiler) while(s *syntax.While) {
	exhausted, end := &label{}, &label{}
	c.markUntil(Python27, setupLoop)
	test := c.place(&label{})
	c.branch(s.Test, false, exhausted)
	body := c.place(&label{})
	c.within(block{next: test, end: end}, func() { c.statements(s.Body) })
	if Python310 <= c.dialect && c.dialect <= Python313 { // these have a copy of the test at the bottom
		c.branch(s.Test, true, body)
	} else {
		c.leave(test)
	}
	c.place(exhausted)
	c.endLoop(s.Else, end)
}

func (c *compiler) forLoop(s *syntax.For) {
	if s.Async {
		c.requireAsync(s, "'async for'")
	}
	end := &label{}
	c.markUntil(Python27, setupLoop)
	c.iterator(s.Iterable, s.Async)
	c.iterate(s.Async, func(next *label) {
		c.assign(s.Target)
		c.within(block{next: next, end: end, exit: c.drop}, func() { c.statements(s.Body) })
	})
	c.endLoop(s.Else, end)
}

func (c *compiler) endLoop(otherwise []syntax.Stmt, end *label) {
	c.markUntil(Python27, popBlock)
	c.statements(otherwise)
	c.place(end)
}

func (c *compiler) iterator(iterable syntax.Expr, async bool) {
	c.expression(iterable)
	if async {
		c.emit(GetAsyncIter, 0)
	} else {
		c.emit(GetIter, 0)
	}
}

// iterate uses up the iterator on the stack. The body finds each item above it.
func (c *compiler) iterate(async bool, body func(next *label)) {
	line := c.line
	next, exhausted := c.place(&label{}), &label{}
	if async {
		exhausted = c.protect(block{}, 0, func() {
			c.emit(GetAsyncNext, 0)
			c.emit(Await, 0)
		})
	} else {
		c.jump(ForIter, exhausted)
	}
	body(next)
	c.leave(next)
	c.line = line
	c.place(exhausted)
	if async {
		c.emit(EndAsyncFor, 0)
	}
}

func (c *compiler) breakLoop(s *syntax.Break) {
	c.unwind(s, true, false, func(loop *block) {
		if loop == nil {
			syntax.Fail(s, "'break' outside loop")
		}
		if loop.exit != nil {
			loop.exit(false)
		}
		c.jumpAs(breakLoop, Jump, loop.end)
	})
}

func (c *compiler) continueLoop(s *syntax.Continue) {
	c.unwind(s, true, false, func(loop *block) {
		if loop == nil {
			syntax.Fail(s, "'continue' not properly in loop")
		}
		c.jumpAs(continueLoop, Jump, loop.next)
	})
}

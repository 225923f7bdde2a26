package compile

import "gilscope/python/syntax"

func (c *compiler) try(s *syntax.Try) {
	if s.Finally == nil {
		c.tryExcept(s)
		return
	}
	finally := func(keep bool) {
		c.endBlock(s)
		b := block{}
		if keep {
			b.exit = c.drop // a return in the finally block takes the place of this one
		}
		c.within(b, func() { c.statements(s.Finally) })
		c.followBody(s)
	}
	c.startBlock(setupFinally)
	catch := c.protect(block{exit: finally}, 0, func() {
		if s.Clauses == nil {
			c.statements(s.Body)
		} else {
			c.tryExcept(s)
		}
	})
	finally(false)
	c.markUntil(Python27, endFinally)
	end := &label{}
	c.leave(end)
	c.at(s)
	c.handle(catch, plain, func() {
		c.within(block{exit: c.drop}, func() { c.statements(s.Finally) })
		c.followBody(s)
		c.emit(Reraise, 0)
	})
	c.place(end)
}

// startBlock is the "try:" itself. From 3.11 it does nothing.
func (c *compiler) startBlock(r role) {
	if c.dialect >= Python311 {
		r = pass
	}
	c.mark(r)
}

func (c *compiler) endBlock(s syntax.Stmt) {
	c.followBody(s)
	c.markUntil(Python310, popBlock)
}

// handle compiles a handler, whose inside finds the earlier exception and the new one on the stack.
// It must not fall through, and leaves by endHandler or by raising.
func (c *compiler) handle(catch *label, r role, inside func()) {
	c.place(catch)
	c.emitAs(r, PushExcept, 0)
	line := c.line
	c.place(c.protect(block{exit: c.popExcept}, 1, inside))
	c.line = line // any line of the inside may have raised, and the later ones did not run
	c.popExcept(true)
	c.emit(Reraise, 0)
}

func (c *compiler) popExcept(keep bool) {
	c.raiseUnder(keep)
	r := plain
	if c.dialect == Python27 { // the exception stays current there
		r = hidden
	}
	c.emitAs(r, PopExcept, 0)
}

// endHandler is for the inside of handle, once the exception is off the stack. It goes to end, after tidy if that is not nil.
func (c *compiler) endHandler(end *label, tidy func()) {
	inside := c.handler
	c.handler = c.block.handler
	c.popExcept(false)
	if tidy != nil {
		tidy()
	}
	r := plain
	if c.dialect == Python312 {
		r = leaveHandler
	}
	c.jumpAs(r, Jump, end)
	c.handler = inside
}

func (c *compiler) tryExcept(s *syntax.Try) {
	c.startBlock(setupExcept)
	catch := c.protect(block{exit: func(bool) { c.endBlock(s) }}, 0, func() { c.statements(s.Body) })
	c.endBlock(s)
	c.statements(s.Else)
	end := &label{}
	c.leave(end)
	c.at(s.Clauses[0])
	c.handle(catch, exceptClauses, func() {
		if s.Star {
			c.starClauses(s.Clauses, end)
		} else {
			c.clauses(s.Clauses, end)
		}
		c.emit(Reraise, 0)
	})
	c.place(end)
}

func (c *compiler) clauses(clauses []*syntax.Except, end *label) {
	for _, clause := range clauses {
		c.at(clause)
		next := &label{}
		if clause.Type != nil {
			c.expression(clause.Type)
			c.emit(MatchException, 0)
			c.jumpAs(matchException, JumpIfFalse, next)
		}
		if clause.Name == nil {
			c.emit(Pop, 0)
			c.statements(clause.Body)
			c.followBody(clause)
			c.endHandler(end, nil)
		} else {
			failed := c.clauseBody(clause, false)
			c.endHandler(end, nil)
			c.at(clause)
			c.place(failed)
			c.forget(clause.Name)
			c.emit(Reraise, 0)
		}
		c.at(clause)
		c.place(next)
	}
}

// clauseBody pops an exception into a clause's name, and runs its body. It returns where the body's exceptions go.
func (c *compiler) clauseBody(clause *syntax.Except, star bool) *label {
	if clause.Name == nil {
		c.emit(Pop, 0)
	} else {
		c.store(clause.Name)
	}
	forget := func(bool) { c.forget(clause.Name) }
	failed := c.protect(block{exit: forget, sealed: star}, 0, func() { c.statements(clause.Body) })
	c.followBody(clause)
	forget(false)
	return failed
}

// forget unbinds the name of an except clause, if it has one. The body may have done so already.
func (c *compiler) forget(name *syntax.Name) {
	if name != nil {
		c.constant(nil)
		c.store(name)
		c.unbind(name)
	}
}

// starClauses keeps three operands: the group that was caught, a list of what
// the clauses raise, and what no clause has matched yet. It ends with what to raise.
func (c *compiler) starClauses(clauses []*syntax.Except, end *label) {
	c.emit(BuildList, 0)
	c.emit(Copy, 2)
	for _, clause := range clauses {
		c.at(clause)
		unmatched, next := &label{}, &label{}
		c.expression(clause.Type)
		c.intrinsic(SplitGroup, 2)
		c.emit(Unpack, 2)
		c.emit(Swap, 2)
		c.isNone()
		c.jump(JumpIfTrue, unmatched)
		failed := c.clauseBody(clause, true)
		c.jump(Jump, next)
		c.at(clause)
		c.place(failed)
		c.forget(clause.Name)
		c.emit(ListAppend, 2)
		c.jump(Jump, next)
		c.place(unmatched)
		c.emit(Pop, 0)
		c.place(next)
	}
	raise := &label{}
	c.at(clauses[0])
	c.emit(ListAppend, 1)
	c.intrinsic(MergeGroups, 2)
	c.isNone()
	c.jump(JumpIfFalse, raise)
	c.emit(Pop, 0)
	c.endHandler(end, nil)
	c.place(raise)
}

// isNone pushes whether the top operand is None.
func (c *compiler) isNone() {
	c.emit(Copy, 1)
	c.constant(nil)
	c.emit(Compare, int(Is))
}

func (c *compiler) with(s *syntax.With) {
	async := 0
	if s.Async {
		c.requireAsync(s, "'async with'")
		async = 1
	}
	await := func() {
		if s.Async {
			c.emit(Await, 0)
		}
	}
	exit := func(keep bool) {
		c.endBlock(s)
		c.at(s)
		c.raiseUnder(keep)
		c.constant(nil)
		for range 2 {
			if c.dialect <= Python310 {
				c.emit(Copy, 1)
			} else {
				c.constant(nil)
			}
		}
		c.emitAs(exitCall, Call, 3)
		await()
		c.emit(Pop, 0)
	}
	c.expression(s.Manager)
	c.emit(EnterWith, async)
	await()
	catch := c.protect(block{exit: exit}, 1, func() {
		if s.Target == nil {
			c.emit(Pop, 0)
		} else {
			c.assign(s.Target)
		}
		c.statements(s.Body)
	})
	exit(false)
	c.markUntil(Python27, endFinally)
	end, swallowed := &label{}, &label{}
	c.jump(Jump, end)
	c.handle(catch, plain, func() {
		c.emit(ExitWith, 0)
		await()
		c.jump(JumpIfTrue, swallowed)
		c.emit(Reraise, 0)
		c.place(swallowed)
		c.emit(Pop, 0)
		c.endHandler(end, func() { c.emit(Pop, 0) })
	})
	c.place(end)
}

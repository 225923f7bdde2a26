package kernel

// Repeat calls stage until it returns false, and gives the same run as
//
//	for stage() {
//	}
//
// Only a stage's last act may take time, and only by Spend, Wake or WaitWhile;
// one that returns false takes none. So nothing is left on the thread's stack
// while time passes, and whichever coroutine is running can do the next stage
// for it. Threads that stay within Repeat never cost a switch.
func (t *Thread) Repeat(stage func() (again bool)) {
	t.stage = stage
	if t.runStages() {
		t.switchAway()
	}
}

// runStages reports whether the thread is still within its Repeat.
func (t *Thread) runStages() (repeating bool) {
	for t.stage() {
		if t.suspended {
			t.suspended = false
			return true
		}
	}
	t.stage = nil
	return false
}

// suspend lets the rest of the system run until t's code is due again.
func (t *Thread) suspend() {
	if t.stage != nil {
		t.suspended = true
	} else {
		t.switchAway()
	}
}

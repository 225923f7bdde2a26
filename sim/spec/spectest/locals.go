package spectest

// LocalsCases are experiments with one counter, "result", whose last value shows
// how long their local variables lived. Every engine must agree on it.
var LocalsCases = []struct {
	Name       string
	Result     int64
	Experiment string
}{
	{"a stale copy", 20, `
counters: {result: 100}
threads:
  - {name: one, steps: [bytecode: temp = result, send: a, recv: b, bytecode: result = temp - 80]}
  - {name: two, steps: [bytecode: temp = result, send: b, recv: a, bytecode: result = temp - 80]}`},
	{"one for each thread", 6, `
counters: {result: 0}
threads:
  - count: 2
    steps:
      - bytecode: n = 0
      - {repeat: 3, steps: [bytecode: n += 1, sleep: 1ms]}
      - {lock: l, steps: [bytecode: result += n]}`},
	{"a first value", 13, `
counters: {result: 0}
threads: [steps: [{repeat: 3, steps: [{bytecode: n = n + 1, locals: {n: 10}}]}, bytecode: result = n]]`},
	{"a value for each step", 22, `
threads:
  - steps: [{repeat: 2, steps: [{bytecode: result += x, locals: {x: 1}}, {bytecode: result += x, locals: {x: 10}}]}]`},
	{"from the turn before", 10, `
threads: [steps: [{repeat: 3, steps: [bytecode: result += last, bytecode: last = 5]}]]`},
	{"in place of a counter", 107, `
counters: {result: 100}
threads: [steps: [{bytecode: x = result, locals: {result: 7}}, bytecode: result += x]]`},
	{"a copy for each task", 38, `
threads:
  - steps:
      - bytecode: n = 5
      - {tasks: 3, steps: [bytecode: n += 1, sleep: 1ms, bytecode: n += 5, bytecode: result += n]}
      - bytecode: result += n`},
}

package model_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gilscope/trace/analysis"
)

// sharing is a program in which two threads run a body. Each has a number, me, and pause lets the other run.
func sharing(setup, body string) string {
	return `import collections, threading, time
lock = threading.Lock()
n = 0
def pause(): time.sleep(0.01)
` + setup + `
def work(me):
    global n
    ` + strings.ReplaceAll(body, "\n", "\n    ") + `
threads = [threading.Thread(target=work, args=(me,)) for me in (1, 2)]
for t in threads: t.start()
for t in threads: t.join()
`
}

const account = `class Account:
    total = 0
    def __init__(self): self.balance = 0
    def get(self): return self.balance
    def set(self, value): self.balance = value
    def get_safely(self):
        with lock:
            return self.balance
    def replace(self, old, new): self.balance = new
    def add_safely(self, unused):
        with lock:
            self.balance += 1
    @property
    def shown(self): return self.balance
    @shown.setter
    def shown(self, value): self.balance = value
account = Account()`

func lostUpdates(r result) (found []analysis.Finding) {
	for _, finding := range r.Findings {
		if finding.Kind == analysis.LostUpdate {
			found = append(found, finding)
		}
	}
	return found
}

var raceVersions = []string{"2.7", "3.9", "3.13", "3.14t"}

// busy makes the threads compute for a while first, so that a race is not among the first things that a run does.
const busy = "for _ in range(400_000): pass\ntime.sleep(0.1 - time.monotonic() % 0.1)\n"

func TestALostUpdateIsFoundAndNamed(t *testing.T) {
	for _, c := range []struct{ what, setup, body, name string }{
		{"a global", "", "old = n\npause()\nn = old + 1", "n"},
		{"within one line", "def one(): pause(); return 1", "n += one()", "n"},
		{"through a function", "def more(x): pause(); return x + 1", "n = more(n)", "n"},
		{"through a loop", "", "x = n\nfor _ in range(3):\n    x += 1\n    pause()\nn = x", "n"},
		{"a statement of several lines", "", "n = (\n    n\n    + (pause() or 1)\n)", "n"},
		{"shown in between", "", "old = n\npause()\nprint(n)\nn = old + 1", "n"},
		{"two sections of a lock", "", "with lock:\n    old = n\npause()\nwith lock:\n    n = old + 1", "n"},
		{"within try", "", "try:\n    old = n\n    pause()\n    int('x')\nexcept ValueError:\n    n = old + 1", "n"},
		{"a text", "n = ''", "old = n\npause()\nn = f'{old}{me}'", "n"},
		{"a copied list", "n = []", "copy = n + [me]\npause()\nn = copy", "n"},
		{"a greatest value", "", "best = max(n, 10 - me)\npause()\nn = best", "n"},
		{"a cell", "def make():\n    count = 0\n    def add():\n        nonlocal count\n        old = count\n        pause()\n" +
			"        count = old + 1\n    return add\nadd = make()", "add()", "count"},
		{"an attribute", account, "old = account.balance\npause()\naccount.balance = old + me", "account.balance"},
		{"an attribute of a class", account, "old = Account.total\npause()\nAccount.total = old + me", "Account.total"},
		{"a getter and a setter", account, "old = account.get()\npause()\naccount.set(old + 1)", "account.balance"},
		{"a getter that locks", account, "old = account.get_safely()\npause()\naccount.set(old + 1)", "account.balance"},
		{"a property", account, "old = account.shown\npause()\naccount.shown = old + 1", "account.shown"},
		{"an item of a list", "a = [0, 0]", "old = a[1]\npause()\na[1] = old + 1", "a[1]"},
		{"a computed index", "a = [0, 0]", "old = a[me // 3]\npause()\na[me // 3] = old + 1", "a[0]"},
		{"an item of a dict", "d = {'k': 0}", "old = d['k']\npause()\nd['k'] = old + 1", "d['k']"},
		{"get", "d = {}", "old = d.get('k', 0)\npause()\nd['k'] = old + 1", "d['k']"},
		{"a key that is a tuple", "d = {(1, 2): 0}", "key = (1, int('2'))\nold = d[key]\npause()\nd[key] = old + 1", "d[…]"},
		{"a defaultdict", "d = collections.defaultdict(int)", "d['k'] += pause() or 1", "d['k']"},
		{"a Counter", "d = collections.Counter()", "d['k'] += pause() or 1", "d['k']"},
	} {
		for _, version := range raceVersions {
			body := c.body
			if version == "3.13" {
				body = busy + body
			}
			found := lostUpdates(runProgram(t, sharing(c.setup, body), "python="+version))
			if len(found) != 1 || found[0].Count != 1 || len(found[0].Lines) != 3 || found[0].Lines[0].Name != c.name {
				t.Errorf("%s on %s: want one lost update of %s, and found %v", c.what, version, c.name, texts(found))
			}
		}
	}
}

func texts(findings []analysis.Finding) (all []string) {
	for _, finding := range findings {
		all = append(all, finding.Text)
	}
	return all
}

func TestSafeSharingIsNoLostUpdate(t *testing.T) {
	for _, c := range []struct{ what, setup, body string }{
		{"a lock", "", "with lock:\n    old = n\n    pause()\n    n = old + 1"},
		{"a flag", "", "if not n:\n    pause()\n    n = True"},
		{"a check before a whole update", "", "if n < 5:\n    pause()\n    n += 1"},
		{"a flag on one line", "", "if not n: pause(); n = True"},
		{"a flag that both raise", "n = False", "old = n\npause()\nn = True if old is None else old or True"},
		{"the last writer wins", "", "print(n)\npause()\nn = f'thread {me}'"},
		{"the old value is only shown", "", "old = n\npause()\nn, shown = me, old"},
		{"a name that is used again", "", "x = n\nprint(x)\npause()\nx = me\nn = x"},
		{"read again under a lock", "", "old = n\npause()\nwith lock:\n    old = n\n    n = old + 1"},
		{"read again in a loop", "", "for turn in range(2):\n    with lock:\n        old = n\n        if turn:\n" +
			"            n = old + 1\n    time.sleep(0.01 * me)"},
		{"added to a fresh read", "", "old = n\npause()\nwith lock:\n    n = n + old + 1"},
		{"compare and swap", "", "while True:\n    old = n\n    pause()\n    with lock:\n        if n == old:\n" +
			"            n = old + 1\n            break"},
		{"changed and changed back", "", "if me == 1:\n    old = n\n    pause()\n    n = old + 1\nelse:\n" +
			"    time.sleep(0.005)\n    n = 5\n    n = 0"},
		{"separate items", "a = [0, 0, 0]", "old = a[me]\npause()\na[me] = old + 1"},
		{"separate keys", "d = {}", "old = d.get(str(me), 0)\npause()\nd[str(me)] = old + 1"},
		{"one item from another", "a = [0, 0, 0]", "old = a[me]\npause()\na[0] = old + me"},
		{"separate objects", account, "mine = Account()\nold = mine.balance\npause()\nmine.balance = old + 1"},
		{"a thread's own data", "own = threading.local()", "own.n = 0\nold = own.n\npause()\nown.n = old + me"},
		{"a list that grows in place", "n = []", "n += pause() or [me]"},
		{"a setter that ignores the old value", account, "old = account.get()\npause()\naccount.replace(old, me)"},
		{"a method that reads again", account, "old = account.balance\npause()\naccount.add_safely(old)"},
		{"an index that moves on", "a = [0, 0]", "if me == 1:\n    old = a[n]\n    n = 1\n    pause()\n    a[n] = old + 1\nelse:\n" +
			"    time.sleep(0.005)\n    a[1] = 7"},
	} {
		for _, version := range raceVersions {
			r := runProgram(t, sharing(c.setup, c.body), "python="+version)
			if found := lostUpdates(r); len(found) > 0 || *r.Stderr != "" {
				t.Errorf("%s on %s: found %v, and it wrote %q", c.what, version, texts(found), *r.Stderr)
			}
		}
	}
}

// The program's own total is the oracle: it falls short exactly if the run has a finding.
func TestACounterLosesUpdatesExactlyWhenOneIsFound(t *testing.T) {
	const turns = 200_000
	lost, kept := 0, 0
	for _, c := range []struct{ setup, update, total string }{
		{"", "n += 1", "n"},
		{"", "n += int(1)", "n"},
		{"def one(): return 1", "n = n + one()", "n"},
		{account, "account.balance += 1", "account.balance"},
		{account, "account.set(account.get() + 1)", "account.balance"},
		{"a = [0] * 3", "a[i % 3] += 1", "sum(a)"},
		{"d = {}", "d[i % 2] = d.get(i % 2, 0) + 1", "sum(d.values())"},
	} {
		for _, version := range raceVersions {
			turns := turns
			if version == "3.14t" || version == "2.7" {
				turns /= 50
			}
			body := fmt.Sprintf("for i in range(%d):\n    %s", turns, c.update)
			r := runProgram(t, sharing(c.setup, body)+"print("+c.total+")\n", "python="+version)
			total := r.numbers(t)[0]
			short, found := total < float64(2*turns), len(lostUpdates(r)) > 0
			if short != found || slices.Contains(r.Unchecked, analysis.LostUpdate) {
				t.Errorf("%q on %s comes to %v of %d: found is %v, and unchecked %v", c.update, version, total, 2*turns, found, r.Unchecked)
			}
			if short {
				lost++
			} else {
				kept++
			}
		}
	}
	if lost < 10 || kept < 2 {
		t.Errorf("%d runs lost updates and %d did not, which tests too little", lost, kept)
	}
}

func TestALostUpdateNamesItsThreeLines(t *testing.T) {
	program := sharing("", "if me == 1:\n    old = n\n    pause()\n    n = old + 1\nelse:\n    time.sleep(0.005)\n    n = 7")
	found := lostUpdates(runProgram(t, program))
	if len(found) != 1 {
		t.Fatalf("found %v", texts(found))
	}
	var got []string
	for i, line := range found[0].Lines {
		text := strings.TrimSpace(strings.Split(program, "\n")[line.Line-1])
		got = append(got, fmt.Sprintf("%s %s %s", line.Thread[:len("Thread-1")], line.Role, text))
		if i > 0 && line.At < found[0].Lines[i-1].At {
			t.Errorf("%v is before %v", line, found[0].Lines[i-1])
		}
	}
	want := []string{"Thread-1 read old = n", "Thread-2 overwritten n = 7", "Thread-1 write n = old + 1"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTasksLoseUpdatesAcrossAnAwait(t *testing.T) {
	for body, want := range map[string]int64{
		"old = n; await asyncio.sleep(0); n = old + 1": 2,
		"n += await one()":               2,
		"await asyncio.sleep(0); n += 1": 0,
		"async with lock: old = n; await asyncio.sleep(0); n = old + 1": 0,
	} {
		r := runProgram(t, `import asyncio
n, lock = 0, asyncio.Lock()
async def one(): await asyncio.sleep(0.01); return 1
async def add():
    global n
    `+body+`
async def main(): await asyncio.gather(add(), add(), add())
asyncio.run(main())
print(n)`)
		var count int64
		for _, finding := range lostUpdates(r) {
			count += finding.Count
		}
		if count != want || r.numbers(t)[0] != float64(3-want) {
			t.Errorf("%q comes to %v, and found %v", body, r.numbers(t), texts(lostUpdates(r)))
		}
	}
}

func TestProcessesAreNotClearedOfLostUpdates(t *testing.T) {
	r := runProgram(t, "import multiprocessing\nif __name__ == '__main__':\n    multiprocessing.Process(target=int).start()")
	if !slices.Contains(r.Unchecked, analysis.LostUpdate) {
		t.Errorf("only %v are unchecked", r.Unchecked)
	}
}

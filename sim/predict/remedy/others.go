package remedy

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

// This file has the fixes for causes other than a crowded GIL.

const (
	// A collection this long, in seconds, has been through the old objects.
	fullCollection = 0.01
	// A collector that frees fewer objects than this in a second of its work finds next to no garbage.
	fewFreed = 50_000
)

// forCollector puts freezing first only where the same objects are visited again and again. It does
// nothing for a heap that is still growing, and without a GIL it was measured to gain little.
func (p *proposer) forCollector() {
	const often = 0.25
	if p.CalledFor >= 0.5 { // no threshold stops such a call
		p.add("gc-call", p.line, words.New("remedy.no_collect"), words.New("remedy.no_collect_how", words.FormatSeconds(p.Longest)), "")
		p.freeze()
		return
	}
	if p.Repeated < often && p.Freed < fewFreed && !p.Victims.TakesWork {
		p.add("gc-off", p.line, words.New("remedy.collector_off"), words.New("remedy.collector_off_how"),
			"gc.disable(); …; gc.freeze(); gc.enable()")
	}
	p.add("gc-less", p.line, words.New("remedy.collect_less"), words.New("remedy.collect_less_how"), "gc.set_threshold(100_000)")
	if p.Longest >= fullCollection && p.Repeated >= often {
		p.freeze()
		if p.Victims.HasGIL {
			slices.Reverse(p.proposals)
		}
	}
}

func (p *proposer) freeze() {
	p.add("gc-freeze", p.line, words.New("remedy.freeze"), words.New("remedy.freeze_how", words.FormatSeconds(p.Longest)), "gc.freeze()")
}

// lessComputing is for a want of processor time. Where that goes in C, there is no Python to make faster.
func (p *proposer) lessComputing() {
	if p.line == nil || p.Away <= p.Python || p.hashesPasswords() {
		p.cheaper()
		return
	}
	p.add("cheaper", p.line, words.New("remedy.ask_less"), words.New("remedy.ask_less_how"), "")
}

var passwordNames = regexp.MustCompile(`(?i)passw|hashpw|checkpw|hashers|kdf|bcrypt|scrypt|argon2`)

// hashesPasswords is true of work that is slow on purpose, and must not be made cheaper. A trace has only names to go by.
func (p *proposer) hashesPasswords() bool {
	at := p.site.Frame
	return passwordNames.MatchString(strings.Join([]string{at.Function, at.File, path.Base(at.Dir), p.site.Caller.Function}, " "))
}

// forCores begins with what can be changed in the program.
func (p *proposer) forCores() {
	p.fewerThreads()
	p.lessComputing()
	title, how := words.New("remedy.more_cores"), words.New("remedy.more_cores_how")
	if p.setting.SharesCores {
		title, how = words.New("remedy.own_cores"), words.New("remedy.own_cores_how")
	}
	if p.hashesPasswords() {
		how = how.Then(words.New("remedy.keep_hash"))
	}
	p.add("cores", p.line, title, how, "")
}

// fewerThreads is for more busy threads than cores, which crowd out a thread with other work.
// An event loop that only feeds them gains nothing.
func (p *proposer) fewerThreads() {
	const crowdedFor = 0.2
	cores := p.setting.Cores
	if cores == 0 || p.setting.SharesCores {
		return
	}
	busiest := slices.MaxFunc(p.setting.Loads, func(a, b diagnosis.Load) int { return cmp.Compare(a.Split.Running, b.Split.Running) })
	crowded := slices.IndexFunc(p.setting.Loads, func(l diagnosis.Load) bool {
		feeds := l.EventLoop && busiest.TakesWork
		return l.Group != busiest.Group && !feeds && l.Lost[diagnosis.Cores] >= crowdedFor*busiest.Span
	})
	if crowded >= 0 && isSaturated(busiest, cores+1) {
		p.add(fmt.Sprintf("threads=%d:%s", cores, p.nameOf(busiest)), p.line,
			words.New("remedy.thread_count", cores, busiest.Name, busiest.Threads),
			words.New("remedy.fewer_threads_how", p.setting.Loads[crowded].Text()), "")
	}
}

// forLock goes by whose lock it is. A lock has no frame of its own, so the innermost frame is its owner's.
func (p *proposer) forLock() {
	holder := cmp.Or(ownLine(p.LockHolder), p.line)
	switch at := p.Wait; {
	case at.Library && strings.HasSuffix(at.Function, "wait"): // a semaphore, a queue and every pool on them wait at a Condition
		p.moreConnections()
	case at.Library && path.Base(at.Dir) == "logging":
		p.logQueue()
		return
	case at.Library && at.File != "threading.py" && at.File != "contextlib.py":
		p.add("own-client", p.line, words.New("remedy.own_client"), words.New("remedy.own_client_how", at.Function, at.File), "threading.local()")
		return
	case p.HolderBlocks && p.LockHolder.Frame.Library: // the lock may be there for the client's sake, so the call cannot just leave it
		p.add("own-client", holder, words.New("remedy.unlocked_client"),
			words.New("remedy.unlocked_client_how", p.LockHolder.Frame.Function, p.LockHolder.Frame.File), "threading.local()")
	}
	p.add("shorter-lock", holder, words.New("remedy.shorter_lock"), words.New("remedy.shorter_lock_how"), "")
}

func (p *proposer) moreConnections() {
	fix := p.add("connections", p.line, words.New("remedy.connections"), words.New("remedy.connections_how", p.Victims.Threads), "")
	fix.bound, fix.assumes = p.withoutWaiting(p.Victims.Split.Lock), words.New("remedy.if_calls_keep_up")
}

// logQueue goes by whether one writer could keep up. It could not if, on average, a thread is always waiting for the handler.
func (p *proposer) logQueue() {
	const code = "logging.handlers.QueueHandler(queue)"
	if p.Victims.Split.Lock >= p.Victims.Span {
		p.add("log-writers", p.line, words.New("remedy.log_writers"), words.New("remedy.log_writers_how", p.Victims.Threads), code)
		return
	}
	p.add("log-queue", p.line, words.New("remedy.log_queue"), words.New("remedy.log_queue_how"), code)
}

func (p *proposer) forFullPool() {
	if p.AtConnections {
		p.moreConnections()
		return
	}
	l := p.Victims
	if l.Threads == 0 {
		p.add("threads", nil, words.New("remedy.more_workers"), words.New("remedy.more_threads_how"), "")
		return
	}
	title := words.New("remedy.thread_count", 2*l.Threads, l.Name, l.Threads)
	if l.Main {
		title = words.New("remedy.twice_the_workers")
	}
	fix := p.add(fmt.Sprintf("threads=%d:%s", 2*l.Threads, p.nameOf(l)), p.line, title,
		words.New("remedy.more_threads_how"), p.poolSize(2*l.Threads))
	fix.bound, fix.assumes = p.withoutWaiting(l.Lost[diagnosis.FullPool]/2), words.New("remedy.if_work_waits")
}

// poolSize is the code that sets the size of the victims' pool, if its kind is known.
func (p *proposer) poolSize(threads int) string {
	for _, pool := range []struct{ threads, inPackage, code string }{
		{"AnyIO", "", "anyio.to_thread.current_default_thread_limiter().total_tokens = %d"},
		{"waitress", "", "waitress-serve --threads %d"},
		{"asyncio", "", "loop.set_default_executor(ThreadPoolExecutor(%d))"},
		{"ThreadPoolExecutor-0", "gunicorn", "gunicorn --threads %d"},
		{"ThreadPoolExecutor", "", "ThreadPoolExecutor(max_workers=%d)"},
	} {
		if strings.HasPrefix(p.Victims.Group, pool.threads) && (pool.inPackage == "" || p.setting.Packages[pool.inPackage]) {
			return fmt.Sprintf(pool.code, threads)
		}
	}
	return ""
}

func (p *proposer) forStalledLoop() {
	if p.Away < p.Python && p.line == nil && p.site.Frame.Library {
		p.add("cheaper", nil, words.New("remedy.less_data"), words.New("remedy.less_data_how", diagnosis.Name(p.site)), "")
		return
	}
	if p.Away < p.Python {
		p.add("off-loop", p.line, words.New("remedy.off_loop_work"), words.New("remedy.off_loop_work_how"),
			p.byLoop("await loop.run_in_executor(process_pool, work, …)", "process_pool.submit(work, …).result()"))
		p.cheaper()
		return
	}
	p.add("off-loop", p.line, words.New("remedy.off_loop"), words.New("remedy.off_loop_how"),
		p.byLoop("await asyncio.to_thread(call, …)", "gevent.get_hub().threadpool.apply(call, …)"))
}

func (p *proposer) byLoop(asyncio, gevent string) string {
	switch {
	case p.setting.Packages["gevent"]:
		return gevent
	case p.setting.Packages["asyncio"] || p.Diagnosis.Origin == trace.Simulated:
		return asyncio
	}
	return ""
}

func (p *proposer) forDeadlock() {
	if p.Diagnosis.Verdict.GIL == diagnosis.Yes {
		p.add("release-first", p.line, words.New("remedy.release_first"), words.New("remedy.release_first_how"),
			"Py_BEGIN_ALLOW_THREADS … Py_END_ALLOW_THREADS")
		return
	}
	if p.QueueIsFull {
		p.add("unbounded", p.line, words.New("remedy.unbounded"), words.New("remedy.unbounded_how"), "queue.Queue()")
		return
	}
	p.add("lock-order", p.line, words.New("remedy.lock_order"), words.New("remedy.lock_order_how"), "")
}

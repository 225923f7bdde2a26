package remedy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
	"gilscope/trace/diagnosis"
)

// Times are in seconds.
const (
	// worthSending is the least work that is worth a trip to another process.
	worthSending = 0.002
	// A hand-over of the GIL costs more than a hold this short does.
	briefHold     = 50e-6
	manyReleases  = 1000
	shortInterval = 0.001
)

// A proposal is a fix, and the way to estimate it.
type proposal struct {
	Fix
	basis *diagnosis.Basis
	// bound is the gain that follows from the recorded times alone, or zero.
	bound float64
	// byReplay takes the gain from the model, if the replay matches.
	byReplay bool
	// assumes is what a number takes for granted.
	assumes words.Message
}

// A proposer lists the fixes for one conclusion, the surest first.
type proposer struct {
	*Subject
	*diagnosis.Basis
	setting *diagnosis.Setting
	cause   diagnosis.Cause
	// site is what the conclusion blames, and line the program's own part of it.
	site      trace.Site
	line      *trace.Frame
	proposals []proposal
}

func propose(s *Subject, c diagnosis.Conclusion) []proposal {
	p := &proposer{
		Subject: s, Basis: cmp.Or(c.Basis, new(diagnosis.Basis)), setting: &s.Diagnosis.Setting, cause: c.Cause, line: ownLine(c.Site),
	}
	if c.Site != nil {
		p.site = *c.Site
	}
	if c.Cause == diagnosis.Unknown && p.setting.SideBySide && p.line != nil {
		p.add("private-copy", p.line, words.New("remedy.copy_reads"), words.New("remedy.copy_reads_how"), "mine = copy.deepcopy(shared)")
	}
	if p.setting.Ruby || !slices.Contains(diagnosis.Problems, c.Cause) {
		return p.proposals
	}
	if p.setting.TinyTasks && c.Cause != diagnosis.Deadlock {
		p.add("batch", p.submitter(), words.New("remedy.batch"), words.New("remedy.batch_how"), "pool.imap(task, items, chunksize=500)")
		return p.proposals
	}
	switch c.Cause {
	case diagnosis.Contention:
		p.forContention()
	case diagnosis.LongHold:
		p.keepGILOff()
		if !p.hashesPasswords() {
			p.add("cheaper", p.line, words.New("remedy.shorter_call"), words.New("remedy.shorter_call_how", words.FormatSeconds(p.Longest)), "")
		}
		p.process()
	case diagnosis.Collector:
		p.forCollector()
	case diagnosis.Cores:
		p.forCores()
	case diagnosis.Quota:
		p.add("quota", p.line, words.New("remedy.quota"), words.New("remedy.quota_how"), "docker update --cpus …")
		p.lessComputing()
	case diagnosis.Lock:
		p.forLock()
	case diagnosis.FullPool:
		p.forFullPool()
	case diagnosis.StalledLoop:
		p.forStalledLoop()
	case diagnosis.Sharing:
		p.add("private-copy", p.line, words.New("remedy.private_copy"), words.New("remedy.private_copy_how"), "threading.local()")
	case diagnosis.Deadlock:
		p.forDeadlock()
	case diagnosis.Nothing, diagnosis.Unknown:
	}
	return p.proposals
}

// ownLine is the part of a site that the user can change, or nil.
func ownLine(site *trace.Site) *trace.Frame {
	if site == nil {
		return nil
	}
	bare := site.WithoutDirs()
	for _, frame := range []trace.Frame{bare.Frame, bare.Caller} {
		if frame.Function != "" && !frame.Library {
			return &frame
		}
	}
	return nil
}

// submitter is the line of the program's own at which most time went on waiting, as for a pool's results.
func (p *proposer) submitter() (found *trace.Frame) {
	most := 0.0
	for _, stack := range p.Diagnosis.Profile {
		own := slices.IndexFunc(stack.Frames, func(f trace.Frame) bool { return !f.Library })
		// A forked worker has the line that made the pool at the bottom of its stack.
		inWorker := slices.ContainsFunc(stack.Frames, func(f trace.Frame) bool {
			return f.Library && strings.HasSuffix(f.Function, "._bootstrap")
		})
		if own > 0 && !inWorker && stack.Blocked+stack.Waited > most {
			most, found = stack.Blocked+stack.Waited, ownLine(&trace.Site{Frame: stack.Frames[own]})
		}
	}
	return found
}

// add's result is good until the next is added.
func (p *proposer) add(id string, line *trace.Frame, title, change words.Message, code string) *proposal {
	if line != nil {
		title = words.New("remedy.at_line", title, diagnosis.Name(trace.Site{Frame: *line}))
	}
	fix := Fix{ID: id, Cause: p.cause, Title: title, Site: line, Change: change, Code: code, Effects: []Effect{}}
	p.proposals = append(p.proposals, proposal{Fix: fix, basis: p.Basis})
	return &p.proposals[len(p.proposals)-1]
}

func (p *proposer) cheaper() {
	if p.line != nil && !p.hashesPasswords() {
		p.add("cheaper", p.line, words.New("remedy.cheaper"), words.New("remedy.cheaper_how"), "")
	}
}

func (p *proposer) keepGILOff() {
	module := p.setting.GILEnabledBy
	if module != "" {
		p.add("gil-off", p.line, words.New("remedy.gil_off", module), words.New("remedy.gil_off_how", module), "PYTHON_GIL=0 python …")
	}
}

func (p *proposer) forContention() {
	holders, victims := p.Holders, p.Victims
	amongThemselves := holders.Group == victims.Group
	p.keepGILOff()
	switch {
	case polls(holders):
		p.add("stop-polling", p.poller(), words.New("remedy.stop_polling"), words.New("remedy.stop_polling_how", holders.Polls),
			"await asyncio.wrap_future(future)")
		return
	case amongThemselves && releasesOften(holders) && !servesRequests(holders):
		p.fewerReleases()
		p.oneThread()
		p.process()
		return
	}
	p.process()
	p.cheaper()
	if !amongThemselves && victims.Releases >= 10*max(victims.Jobs, 1) {
		p.fewerReleases()
	}
	// A shorter interval ends a wait sooner only if the interval ended it, and one thread computes. Two pass the GIL to each other.
	call := p.costliestCall()
	intervals := call.Waited / float64(max(call.Count, 1)) / victims.SwitchInterval
	if victims.SwitchInterval > shortInterval && intervals > 0.4 && intervals < 2 && !isSaturated(holders, 2) {
		p.add("interval=1ms", p.line, words.New("remedy.switch_interval"), words.New("remedy.switch_interval_how"),
			"sys.setswitchinterval(0.001)").byReplay = true
	}
	if isSaturated(holders, 2) && p.setting.Cores != 1 && !strings.HasSuffix(p.setting.Python, "t") && p.setting.GILEnabledBy == "" {
		p.add("free-threading", p.line, words.New("remedy.free_threading"), words.New("remedy.free_threading_how"), "python3.14t …")
	}
}

// polls is true of an event loop that mostly goes round with nothing to wait for and no I/O to do.
func polls(l diagnosis.Load) bool {
	return l.EventLoop && l.Polls >= manyReleases && 4*l.Polls >= 3*l.Releases
}

// poller is the task that polls. The loop's own time, which is more, falls to the line that started the loop.
func (p *proposer) poller() *trace.Frame {
	for _, f := range p.Diagnosis.Functions {
		line := ownLine(&f.Site)
		if line != nil && line.Function != "<module>" {
			return line
		}
	}
	return p.line
}

func releasesOften(l diagnosis.Load) bool {
	return l.Releases >= manyReleases && l.Held < briefHold*float64(l.Releases)
}

// servesRequests is true of threads whose releases are the few that each job needs.
func servesRequests(l diagnosis.Load) bool { return l.TakesWork && l.Releases < 20*l.Jobs }

// isSaturated is true if there are at least so many threads, and they hardly ever rest.
func isSaturated(l diagnosis.Load, threads int) bool {
	return l.Threads >= threads && l.Time >= 0.8*l.Span*float64(l.Threads) && l.Time > 0
}

// costliestCall is the one after which the victims waited most for the GIL.
func (p *proposer) costliestCall() diagnosis.Call {
	for _, call := range p.Diagnosis.Calls {
		if call.Thread.Name == p.Victims.Name || call.Thread.Name == p.Victims.Group {
			return call
		}
	}
	return diagnosis.Call{}
}

func (p *proposer) fewerReleases() {
	line := cmp.Or(ownLine(new(p.costliestCall().Site)), p.line)
	p.add("fewer-releases", line, words.New("remedy.fewer_releases"), words.New("remedy.fewer_releases_how", p.Victims.Releases), "")
}

// oneThread is for threads that have next to nothing to overlap, in I/O or in C.
func (p *proposer) oneThread() {
	l := p.Victims
	outside := l.Span*float64(l.Threads) - l.Held - l.Split.GIL - l.Split.Lock
	if l.Threads > 1 && outside < briefHold/2*float64(l.Releases) {
		p.add("threads=1:"+p.nameOf(l), p.line, words.New("remedy.one_thread", l.Name), words.New("remedy.one_thread_how"), "")
	}
}

// nameOf is a load's name in the experiment, if it is in one.
func (p *proposer) nameOf(l diagnosis.Load) string {
	roles := p.rolesOf(l)
	if len(roles) == 0 {
		return l.Name
	}
	return p.Derived.Roles[roles[0]].Name
}

// longestJobs is the mean time for which the costliest of a load's handlers computes.
func (p *proposer) longestJobs(l diagnosis.Load) float64 {
	longest := l.Held / float64(max(l.Jobs, 1))
	for _, h := range p.Diagnosis.Handlers {
		if h.Threads.Name == l.Name && h.Split.Running >= l.Split.Running/4 {
			longest = max(longest, h.Split.Running/float64(h.Latency.Count))
		}
	}
	return longest
}

// process gives the blamed work a GIL of its own. Processes, pools of them and subinterpreters are all this one fix.
func (p *proposer) process() {
	holders := p.Holders
	if holders.Name == "" || p.setting.Cores == 1 && isSaturated(p.Victims, 1) && holders.Group == p.Victims.Group {
		return
	}
	name, how := p.nameOf(holders), words.New("remedy.process_how")
	if minorVersion(p.setting.Python) >= 14 {
		how = how.Then(words.New("remedy.or_interpreters"))
	}
	worthIt := p.longestJobs(holders) >= worthSending || p.cause == diagnosis.LongHold
	var fix *proposal
	switch {
	case (holders.TakesWork || p.InLibraryThread) && !worthIt:
		p.workers()
		return
	case p.line == nil:
		return
	case !holders.Main && !holders.TakesWork && !p.InLibraryThread:
		fix = p.add("process="+name, p.line, words.New("remedy.process", holders.Text()), how, "multiprocessing.Process(target=…)")
	case !holders.Main && holders.TakesWork && isSaturated(holders, 2) && holders.Group == p.Victims.Group:
		fix = p.add("process="+name, p.line, words.New("remedy.process_pool", holders.Name), how.Then(p.orWorkers()),
			"ProcessPoolExecutor()")
	case holders.EventLoop:
		fix = p.add("offload="+name, p.line, words.New("remedy.offload"), how, "await loop.run_in_executor(process_pool, work, …)")
	default:
		fix = p.add("offload="+name, p.line, words.New("remedy.offload"), how, "process_pool.submit(work, …).result()")
	}
	// A holder that waits for its victims will do more when they do, and then sets a limit that was not recorded.
	follows := holders.Group != p.Victims.Group && holders.ForOthers > holders.Time/10
	fix.byReplay, fix.assumes = !follows, words.New("remedy.if_little_copied")
}

// workers names uvloop as a part of the fix for uvicorn, whose workers are slow to answer on asyncio's own loop.
func (p *proposer) workers() {
	title, how, code := words.New("remedy.workers"), words.New("remedy.workers_how"), ""
	switch {
	case p.setting.Packages["uvicorn"]:
		title, how = words.New("remedy.workers_on_uvloop"), how.Then(words.New("remedy.needs_uvloop"))
		code = "uvicorn --loop uvloop --workers …"
	case p.setting.Packages["gunicorn"]:
		code = "gunicorn --workers …"
	}
	p.add("workers", p.line, title, how, code)
}

func (p *proposer) orWorkers() words.Message {
	if p.setting.Packages["uvicorn"] {
		return words.New("remedy.or_workers").Then(words.New("remedy.needs_uvloop"))
	}
	return words.New("remedy.or_workers")
}

// minorVersion is 13 for Python 3.13.1, and zero for anything but Python 3.
func minorVersion(python string) (minor int) {
	_, _ = fmt.Sscanf(python, "3.%d", &minor) // it stays zero
	return minor
}

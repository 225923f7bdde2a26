package conformance

import (
	"iter"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"gilscope/python"
	"gilscope/python/compile"
	"gilscope/python/lib/system"
	"gilscope/python/object"
	"gilscope/python/vm"
	"gilscope/sim/spec"
)

// A stepper is a host that does to our machine what switches.py does to a real interpreter.
type stepper struct {
	services
	machine *vm.Machine
	first   *vm.Thread
	stop    func() // called wherever the first thread could lose its turn
}

// services has the few methods of its Host that the updates need.
type services struct {
	system.Host
	locked bool
	wait   func() // called when the second thread finds the lock held
}

func newStepper(t *testing.T, version, source string) *stepper {
	s := &stepper{}
	s.machine = vm.New(python.Complete(vm.Config{
		Dialect: (&spec.Experiment{Python: version}).Behaviour().Dialect, FreeThreaded: strings.HasSuffix(version, "t"),
		Host: s, File: "main.py", Natives: system.Modules(),
	}))
	s.first = s.machine.NewThread()
	s.first.Host = &s.services
	s.run(t, source)
	return s
}

func (s *stepper) run(t *testing.T, source string) {
	code, err := compile.Compile("main.py", source, s.machine.Config().Dialect)
	if err == nil {
		err = s.first.RunMain(code)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func (s *stepper) Check(t *vm.Thread) {
	t.Used()
	t.Grant(0, 0)
	if t == s.first && s.stop != nil && !s.machine.Config().FreeThreaded {
		s.stop()
	}
}

func (*stepper) Poll(*vm.Thread) {}

func (s *stepper) Share(t *vm.Thread, _ vm.Access) {
	if t == s.first && s.stop != nil {
		s.stop()
	}
}

func (s *services) Acquire(*system.Lock, time.Duration) bool {
	for s.locked {
		s.wait()
	}
	s.locked = true
	return true
}

func (s *services) Release(*system.Lock) bool {
	s.locked = false
	return true
}

func (*services) Sleep(time.Duration)       {}
func (*services) Platform() system.Platform { return system.Platform{Major: 3, Minor: 13} }

func (s *stepper) call(t *testing.T, thread *vm.Thread, function string, args ...object.Value) (result string) {
	thread.Host = &s.services
	err := thread.Run(func() { result = thread.Repr(thread.Call(s.machine.Main().Dict.GetName(function), args...)) })
	if err != nil {
		t.Fatal(function, err)
	}
	return result
}

// trial returns the state after two updates, and how many places the first passed.
func (s *stepper) trial(t *testing.T, kind string, switchAt int) (state string, passed int) {
	s.call(t, s.first, "reset", object.Int(1))
	runSecond, end := iter.Pull(func(yield func(bool) bool) {
		s.wait = func() { yield(true) }
		s.call(t, s.machine.NewThread(), kind, object.Int(0))
	})
	defer end()
	s.stop = func() {
		if passed == switchAt {
			runSecond()
		}
		passed++
	}
	s.call(t, s.first, kind, object.Int(0))
	s.stop = nil
	runSecond()
	return s.call(t, s.first, "state"), passed
}

func TestTheTableIsWhatOurMachineDoes(t *testing.T) {
	m, source := measured(t), read(t, "testdata/shared.py")+read(t, "testdata/updates.py")
	for _, version := range m.versions {
		t.Run(version, func(t *testing.T) {
			s := newStepper(t, version, source)
			got := map[string]outcome{}
			for _, kind := range m.kinds {
				serial, places := s.trial(t, kind, -1)
				var o outcome
				for place := range places {
					state, _ := s.trial(t, kind, place)
					o.Loses = o.Loses || state != serial
				}
				if !s.machine.Config().FreeThreaded {
					o.Places = places
				}
				got[kind] = o
			}
			m.require(t, version, got)
		})
	}
}

func TestGeneratedFunctionsPassAsManyCheckPoints(t *testing.T) {
	g, sources := parseGrammar(read(t, "testdata/shapes.txt")), make([]string, 300)
	for i := range sources {
		sources[i] = g.expand(rand.New(rand.NewPCG(uint64(i), 0)), "program", 1+i%3, map[string]bool{}) + "\n"
	}
	for _, version := range []string{"2.7", "3.9", "3.10", "3.11", "3.12", "3.13", "3.14", "3.15"} {
		t.Run(version, func(t *testing.T) {
			var want []int
			ask(t, version, sources, &want, "testdata/switches.py", "--count")
			s := newStepper(t, version, read(t, "testdata/shared.py"))
			differing := 0
			for i, source := range sources {
				s.run(t, source)
				_, got := s.trial(t, "shape", -1)
				if got == want[i] {
					continue
				}
				differing++
				if s.machine.Config().Dialect >= compile.Python311 {
					t.Errorf("%d check points, want %d, in\n%s", got, want[i], source)
				}
			}
			// Earlier versions skip some checks just before a try, or have two in a row where we have one.
			t.Logf("%d of %d differ", differing, len(sources))
			if differing > len(sources)/7 {
				t.Errorf("%d of %d functions differ", differing, len(sources))
			}
		})
	}
}

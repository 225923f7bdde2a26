package trace_test

import (
	"slices"
	"testing"

	"gilscope/trace"
)

func TestACommandsLauncherIsNotTheProgramsOwn(t *testing.T) {
	for file, want := range map[string]bool{"/srv/env/bin/uvicorn": true, "/srv/bin/report.py": false, "/srv/manage": false} {
		if trace.FunctionAt("<module>", file).Library != want || trace.FunctionAt("main", file).Library {
			t.Errorf("%s is wrongly told", file)
		}
	}
}

func TestAFullTableGivesTheCallersStack(t *testing.T) {
	var table trace.StackTable
	function := table.Function(trace.FunctionInfo{Name: "f"})
	for line := range trace.MaxStacks {
		table.Push(trace.NoStack, function, line)
	}
	if table.Full || table.Push(5, function, 1) != 5 || !table.Full || table.Push(trace.NoStack, function, 9) != 9 {
		t.Error("the limit is not kept, or loses what is known")
	}
}

func TestAStackThatIsItsOwnCallerIsRefused(t *testing.T) {
	for caller, valid := range map[int32]bool{trace.NoStack: true, 0: false, -2: false} {
		meta := trace.Meta{Functions: []trace.FunctionInfo{{}}, Stacks: []trace.Stack{{Caller: caller}}}
		run := trace.Trace{Meta: &meta, Events: []trace.Event{{Thread: trace.NoThread, Kind: trace.End}}}
		if err := run.Validate(); (err == nil) != valid {
			t.Errorf("caller %d: %v", caller, err)
		}
	}
}

func TestAViewWithoutStacksChangesOnlyWithTheRest(t *testing.T) {
	meta := trace.Meta{Threads: []trace.Thread{{Name: "main"}}}
	first := meta.WithoutStacks(nil)
	meta.Functions, meta.Stacks = []trace.FunctionInfo{{}}, []trace.Stack{{}}
	if meta.WithoutStacks(first) != first {
		t.Error("a new stack made a new view")
	}
	meta.Threads = append(slices.Clone(meta.Threads), trace.Thread{Name: "late"})
	if second := meta.WithoutStacks(first); len(second.Threads) != 2 || second.Stacks != nil {
		t.Errorf("got %+v", second)
	}
}

func TestAStackPastTheLimitOfDepthIsRefused(t *testing.T) {
	for _, depth := range []int32{trace.MaxStackDepth, trace.MaxStackDepth + 1} {
		meta := trace.Meta{Functions: []trace.FunctionInfo{{}}}
		for i := range depth {
			meta.Stacks = append(meta.Stacks, trace.Stack{Caller: i - 1})
		}
		run := trace.Trace{Meta: &meta, Events: []trace.Event{{Thread: trace.NoThread, Kind: trace.End}}}
		if err := run.Validate(); (err == nil) != (depth == trace.MaxStackDepth) {
			t.Errorf("%d frames: %v", depth, err)
		}
	}
}

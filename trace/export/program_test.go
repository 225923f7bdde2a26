package export_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"gilscope/sim/spec"
	"gilscope/trace"
	"gilscope/trace/export"
	"gilscope/trace/export/exporttest"
)

func programRun(t *testing.T, text string) export.Run {
	t.Helper()
	experiment, err := spec.ParseProgram([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return exporttest.Of(t, experiment, "").Run
}

func TestABundledProgramHasItsLinesAtTheOpeningView(t *testing.T) {
	const text = "import time\nfor i in range(20):\n    time.sleep(0.01)\n    time.sleep(0.01)\n"
	run := programRun(t, text)
	const opening = trace.Time(315 * time.Millisecond)
	for _, room := range []int{10, 10_000} {
		program, err := export.BundleProgram(run, opening, room)
		if err != nil {
			t.Fatal(err)
		}
		whole := program.From == 0 && program.To == run.Index.Layout().End
		if program.Text != text || whole != (room > 10) || len(program.Positions) > room+1 || program.From > opening || program.To < opening {
			t.Errorf("with room for %d: %d positions, from %v to %v", room, len(program.Positions), program.From, program.To)
		}
		var last export.Position
		for _, position := range program.Positions {
			if position.At <= opening {
				last = position
			}
		}
		if got := fmt.Sprint(last.Line, " ", last.State); got != "4 sleeping" {
			t.Errorf("with room for %d, the thread is at %q", room, got)
		}
	}
}

func TestComparedProgramsAreNamedByTheFirstLineThatDiffers(t *testing.T) {
	names := export.NamesOf([]export.Run{programRun(t, "if 1:\n    a = 1\nb = 1\n"), programRun(t, "if 1:\n    a = 2\n")})
	if want := []string{"line 2: a = 1", "line 2: a = 2"}; !slices.Equal(names, want) {
		t.Errorf("the names are %q, want %q", names, want)
	}
}

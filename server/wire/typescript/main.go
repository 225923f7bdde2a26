// Command typescript writes web/src/wire.ts from the Go types that cross the
// wire. Its argument is the root of the repository.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"gilscope/internal/words"
	"gilscope/server/wire"
	"gilscope/sim/challenge"
	"gilscope/sim/lesson"
	"gilscope/sim/predict/remedy"
	"gilscope/sim/replay"
	"gilscope/sim/spec"
	"gilscope/sim/template"
	"gilscope/trace"
	"gilscope/trace/analysis"
	"gilscope/trace/diagnosis"
	"gilscope/trace/export"
	"gilscope/trace/listing"
	"gilscope/trace/tile"
)

const target = "web/src/wire.ts"

func main() {
	root := os.Args[1]
	text, err := generate(root)
	if err == nil {
		err = os.WriteFile(filepath.Join(root, target), []byte(text), 0o644)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func generate(root string) (string, error) {
	w := newWriter(root)

	// These types write their own JSON.
	w.alias(spec.Duration(0), "string")
	w.alias(spec.Amount{}, "string")
	w.alias(spec.Share(0), "string")
	w.alias(spec.Schedule(""), "string")
	w.alias(spec.Millicores(0), "number")
	w.alias(spec.Count(0), "number | 'forever'")
	w.alias(words.Text{}, "{ en: string } & Partial<Record<string, string>>")
	w.alias(spec.Placement{}, "boolean | string")

	w.declare(
		wire.About{}, wire.LessonEntry{}, lesson.Lesson{}, wire.Parsed{}, wire.FileType{}, wire.Run{}, wire.Baseline{},
		tile.Layout{}, tile.Tile{}, tile.Show{}, tile.Usage{}, wire.Request{}, wire.Header{}, wire.RoomAddress{}, wire.RoomRequest{},
	)
	w.declare(analysis.Moment{}, analysis.Stop{})
	w.declare(analysis.Lines{}, replay.Variables{}, replay.Visits{}, trace.VariableSeries{}, replay.Listing{})
	w.declare(export.Bundle{}, wire.LessonFile{}, diagnosis.Diff{}, listing.Excerpt{})
	w.declare(remedy.Advice{}, template.Template{})
	w.declare(wire.SiteManifest{}, wire.Prepared{}, wire.Opening{})
	w.declare(wire.ChallengeEntry{}, challenge.Challenge{})
	w.union("Message",
		wire.Started{}, wire.Events{}, wire.Packed{}, wire.Totals{}, wire.Load{}, wire.HostLoad{},
		wire.NewLayout{}, wire.Extent{}, wire.NewTile{},
		wire.Found{}, wire.Progress{}, wire.Done{}, wire.Reset{}, wire.Swept{}, wire.SweepDone{}, wire.Problem{},
		wire.Exploring{}, wire.Explored{}, wire.ExploreDone{},
	)
	w.declare(wire.Standing{})
	w.union("RoomMessage", wire.Scene{}, wire.RoomStatus{}, wire.Problem{})
	w.declarations["stepKinds"] = stepKinds()
	return w.finish()
}

// stepKinds writes what the page's editor needs of spec.StepKinds.
func stepKinds() string {
	lines := []string{"/** What each kind of step takes: its own value, and its other keys. */", "export const stepKinds = {"}
	for _, info := range spec.StepKinds {
		options, _ := json.Marshal(append([]string{}, info.Options...)) // strings cannot fail
		lines = append(lines, fmt.Sprintf("  %s: { operand: %q, options: %s },", info.Kind, info.Operand, options))
	}
	return strings.Join(append(lines, "} as const;"), "\n")
}

package replay

import (
	"slices"

	"gilscope/python/compile"
	"gilscope/python/vm"
)

// A Listing is a line's instructions, as the run's version compiles them.
type Listing struct {
	Line         int           `json:"line"`
	Instructions []Instruction `json:"instructions"`
}

// An Instruction has the names that the version's dis module gives it.
type Instruction struct {
	Op  string `json:"op"`
	Arg string `json:"arg,omitempty"`
	// Switch is left out if no other thread can take over after it.
	Switch Switch `json:"switch,omitempty"`
}

// A Switch says how surely a thread can lose the GIL after an instruction.
type Switch string

// The switches. Sometimes depends on whether a jump is taken, or on what is called.
const (
	Always    Switch = "always"
	Sometimes Switch = "sometimes"
)

// maxInstructions bounds the listing of a line that is a whole table of data.
const maxInstructions = 200

// List lists a line of a program. Without a GIL it marks no switch, since the other threads never stop.
func List(program *compile.Code, line int, hasGIL bool) *Listing {
	listing := &Listing{Line: line, Instructions: []Instruction{}}
	for _, entry := range head(program.ListLine(line), maxInstructions) {
		in := Instruction{Op: entry.Op, Arg: shorten(entry.Arg)}
		switch {
		case !hasGIL || entry.Check == compile.Never:
		case entry.Check == compile.Always:
			in.Switch = Always
		default:
			in.Switch = Sometimes
		}
		listing.Instructions = append(listing.Instructions, in)
	}
	return listing
}

// instructionOf finds a frame's instruction in the listing of its line. It is nil for one that is not listed.
func instructionOf(program *compile.Code, frame vm.Frame) *int {
	code := frame.Code
	for _, entry := range code.ListLine(frame.Line) {
		for i := entry.From; i < min(entry.To, len(code.Instructions)); i++ {
			if &code.Instructions[i] == frame.Instruction {
				index := slices.Index(program.ListLine(frame.Line), entry)
				if index >= 0 {
					return &index
				}
			}
		}
	}
	return nil
}

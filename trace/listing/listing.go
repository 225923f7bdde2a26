// Package listing reads the lines of a recorded program from this machine's disk.
//
// A trace can name any path. So use it only for a trace that the user named on
// the command line, and show its answers only to that user.
package listing

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"gilscope/trace"
)

const (
	fileBytesMax = 4 << 20
	lineRunesMax = 200
)

// An Excerpt is a line of a file, and those around it.
type Excerpt struct {
	// First is the number of the first of the Lines, which have lost the indentation that they share.
	First int      `json:"first"`
	Lines []string `json:"lines"`
	// Changed is true if the file is newer than the recording, so that its lines may have moved.
	Changed bool `json:"changed"`
}

// Read returns a frame's line with so many on each side, or nil if it is not in a Python file that can be read.
// recorded is when the recording was made.
func Read(frame trace.Frame, around int, recorded time.Time) *Excerpt {
	name := frame.Dir + frame.File
	info, err := os.Stat(name)
	if err != nil || path.Ext(name) != ".py" || !info.Mode().IsRegular() || info.Size() > fileBytesMax {
		return nil
	}
	text, err := os.ReadFile(name)
	clean := strings.NewReplacer("\ufeff", "", "\r\n", "\n", "\r", "\n", "\t", "    ").Replace(string(text))
	lines := strings.Split(strings.TrimSuffix(clean, "\n"), "\n")
	if err != nil || frame.Line < 1 || frame.Line > len(lines) {
		return nil
	}
	first := max(frame.Line-around, 1)
	return &Excerpt{first, tidy(lines[first-1 : min(frame.Line+around, len(lines))]), info.ModTime().After(recorded)}
}

func tidy(lines []string) []string {
	indent := fileBytesMax
	for _, line := range lines {
		if code := strings.TrimLeft(line, " "); code != "" {
			indent = min(indent, len(line)-len(code))
		}
	}
	for i, line := range lines {
		runes := []rune(line[min(indent, len(line)):])
		if len(runes) > lineRunesMax {
			runes = append(runes[:lineRunesMax], '…')
		}
		lines[i] = string(runes)
	}
	return lines
}

// Locate gives a frame the directory that a trace has for it. It fails if the trace has no such frame, or has it in two places.
func Locate(meta *trace.Meta, frame trace.Frame) (trace.Frame, bool) {
	var dirs []string
	for _, stack := range meta.Stacks {
		f := &meta.Functions[stack.Function]
		if int(stack.Line) == frame.Line && f.Name == frame.Function && f.File == frame.File && !slices.Contains(dirs, f.Dir) {
			dirs = append(dirs, f.Dir)
		}
		if len(dirs) > 1 {
			return frame, false
		}
	}
	frame.Dir = strings.Join(dirs, "")
	return frame, len(dirs) == 1
}

package recorder

import (
	"bytes"
	"fmt"
	"os"
	"path"
	"regexp"
	"slices"

	"gilscope/trace"
)

// A queue's get takes no key or address, unlike a dict's or a client's.
var (
	takesItem = regexp.MustCompile(`^[^#]*\bget\s*(,|\(\s*(\)|block\b|timeout\b|True\b|False\b))`)
	takesLock = regexp.MustCompile(`^\s*with\b|\.acquire\(`)
	// A loop over an item, as in "for row in queue.get()", sets its variable within one task.
	takesTask = regexp.MustCompile(`^[^#]*(=|\()\s*[\w.]+\.get(_nowait\(|\s*,|\(\s*(\)|block\b|timeout\b|True\b|False\b))`)
	defines   = regexp.MustCompile(`^\s*def\b`)
)

func readsQueue(line []byte) bool { return takesItem.Match(line) && !takesLock.Match(line) }

// endsAfterTask reports whether the function in which some lines end has by then taken a task from a queue.
func endsAfterTask(lines [][]byte) bool {
	for _, line := range slices.Backward(lines) {
		if takesTask.Match(line) || defines.Match(line) {
			return !defines.Match(line)
		}
	}
	return false
}

// awaitsItem says whether a thread that blocks on a semaphore is reading a SimpleQueue. That
// and a Lock are both C code, and have no frame. Only the line that calls them tells which it is.
func (d *decoder) awaitsItem(t *thread) bool {
	return d.askSource(d.atQueue, t, func() bool {
		lines := linesUpTo(t.process, d.meta.Site(t.site).Frame)
		return len(lines) > 0 && readsQueue(lines[len(lines)-1])
	})
}

// onNextTask believes a change of the loop's own variable only if the loop reads a queue.
func (d *decoder) onNextTask(t *thread, newArgument bool) {
	fromQueue := d.askSource(d.afterQueue, t, func() bool {
		var loop trace.Frame
		for frame := range d.meta.Frames(t.site) {
			if frame.File != "threading.py" {
				loop = frame
			}
		}
		return endsAfterTask(linesUpTo(t.process, loop))
	})
	if fromQueue {
		d.emit(t.lane, trace.NextTask, 0, 0, 1)
	} else if newArgument {
		d.emit(t.lane, trace.NextTask, 0, 0, 0)
	}
}

// askSource asks about a thread's stack once, and keeps the answer.
func (d *decoder) askSource(answers map[int32]bool, t *thread, ask func() bool) bool {
	if t.site == trace.NoStack || !d.sampler.enabled {
		return false
	}
	answer, known := answers[t.site]
	if !known {
		answer = ask()
		answers[t.site] = answer
	}
	return answer
}

// linesUpTo gives nothing unless it finds an ordinary file of a likely size, since the program chose the path.
func linesUpTo(p *process, frame trace.Frame) [][]byte {
	const largest = 4 << 20
	file := frame.Dir + frame.File
	if !path.IsAbs(file) {
		file = fmt.Sprintf("/proc/%d/cwd/%s", p.id, file)
	}
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > largest {
		return nil
	}
	text, _ := os.ReadFile(file) // what cannot be read has no such line
	lines := slices.Collect(bytes.Lines(text))
	if frame.Line <= 0 || frame.Line > len(lines) {
		return nil
	}
	return lines[:frame.Line]
}

package recorder

import (
	"bufio"
	"fmt"
	"os"
	"path"
	"regexp"

	"gilscope/trace"
)

// A queue's get takes no key or address, unlike a dict's or a client's.
var (
	takesItem = regexp.MustCompile(`^[^#]*\bget\s*(,|\(\s*(\)|block\b|timeout\b|True\b|False\b))`)
	takesLock = regexp.MustCompile(`^\s*with\b|\.acquire\(`)
)

func readsQueue(line []byte) bool { return takesItem.Match(line) && !takesLock.Match(line) }

// awaitsItem says whether a thread that blocks on a semaphore is reading a SimpleQueue. That
// and a Lock are both C code, and have no frame. Only the line that calls them tells which it is.
func (d *decoder) awaitsItem(t *thread) bool {
	if t.site == trace.NoStack || !d.sampler.enabled {
		return false
	}
	found, known := d.atQueue[t.site]
	if !known {
		frame := d.meta.Site(t.site).Frame
		file := frame.Dir + frame.File
		if !path.IsAbs(file) {
			file = fmt.Sprintf("/proc/%d/cwd/%s", t.process.id, file)
		}
		found = readsQueue(readLine(file, frame.Line))
		d.atQueue[t.site] = found
	}
	return found
}

// readLine gives nothing unless it finds an ordinary file of a likely size, since the program chose the path.
func readLine(file string, line int) []byte {
	const largest = 4 << 20
	info, err := os.Stat(file)
	if err != nil || !info.Mode().IsRegular() || info.Size() == 0 || info.Size() > largest {
		return nil
	}
	source, err := os.Open(file)
	if err != nil {
		return nil
	}
	defer source.Close()
	for lines := bufio.NewScanner(source); lines.Scan(); line-- {
		if line == 1 {
			return lines.Bytes()
		}
	}
	return nil
}

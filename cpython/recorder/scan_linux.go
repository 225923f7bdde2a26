package recorder

import (
	"bytes"
	"fmt"
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"gilscope/internal/words"
)

// A scanner looks through /proc for Pythons under the command that the probe never reached.
type scanner struct {
	probe  string
	known  map[int32]bool // every process of the machine, when they were last listed
	lastID int64          // the newest process or thread at that time
	due    time.Time
}

// newScanner must come before the command starts.
func newScanner(probe string) *scanner { return &scanner{probe: probe, known: listProcesses()} }

// scan needs a decoder that has read every record so far.
func (s *scanner) scan(d *decoder) {
	// On a machine with many processes, it rests so as to take about 0.5% of a core.
	const restPerWork, longestRest = 200, 250 * time.Millisecond
	began := time.Now()
	if began.Before(s.due) {
		return
	}
	d.nameCandidates(false)
	id := newestID()
	if id != s.lastID || id == 0 {
		s.lastID = id
		s.update(d.descendants)
	}
	for id, child := range d.descendants {
		// A program seldom turns into a Python late, so the looks grow rarer.
		const rarest = 64
		child.looks++
		if !child.accounted && child.candidate == nil && (bits.OnesCount(uint(child.looks)) == 1 || child.looks%rarest == 0) {
			name, why := s.examine(id)
			if name != "" {
				child.candidate = &candidate{name: name, why: why, since: d.now}
			}
		}
	}
	s.due = began.Add(min(restPerWork*time.Since(began), longestRest))
}

// update adds the new processes whose parents are descendants, and drops those that have gone.
func (s *scanner) update(descendants map[int32]*descendant) {
	present := listProcesses()
	parents := map[int32]int32{}
	for id := range present {
		if !s.known[id] && descendants[id] == nil {
			parents[id] = statusOf(id).parent
		}
	}
	s.known = present
	for grew := true; grew; {
		grew = false
		for id, parent := range parents {
			if descendants[id] == nil && descendants[parent] != nil {
				descendants[id], grew = &descendant{}, true
			}
		}
	}
	for id, child := range descendants {
		switch {
		case present[id]:
		case child.candidate != nil:
			child.candidate.gone = true
		default:
			delete(descendants, id)
		}
	}
}

// examine names the Python that a process runs, if it runs one, and says why it has not reported.
func (s *scanner) examine(id int32) (name string, why words.ID) {
	status := statusOf(id)
	if !status.hasOwnProgram { // it is only a copy of its parent
		return "", ""
	}
	maps, err := os.ReadFile(fmt.Sprintf("/proc/%d/maps", id))
	if err != nil {
		return pythonIn([]string{status.name}), "note.other_user"
	}
	var code []string
	for line := range strings.Lines(string(maps)) {
		start := strings.IndexByte(line, '/')
		if start >= 0 && strings.Contains(line[:start], "xp ") {
			code = append(code, strings.TrimSuffix(strings.TrimSpace(line[start:]), " (deleted)"))
		}
	}
	name = pythonIn(code)
	switch {
	case strings.Contains(name, "pypy") || strings.Contains(name, "graalpy"):
		return name, "note.not_cpython"
	case slices.Contains(code, s.probe):
		return name,
			"note.never_reported"
	}
	return name, "note.no_probe"
}

// listProcesses gives nothing where /proc cannot be read.
func listProcesses() map[int32]bool {
	ids := map[int32]bool{}
	dir, err := os.Open("/proc")
	if err != nil {
		return ids
	}
	defer dir.Close()
	names, _ := dir.Readdirnames(0) // what was read before an error will do
	for _, name := range names {
		if id, err := strconv.ParseInt(name, 10, 32); err == nil {
			ids[int32(id)] = true
		}
	}
	return ids
}

// newestID is the last field of /proc/loadavg, or zero.
func newestID() int64 {
	var buf [128]byte
	text, _ := readSmall("/proc/loadavg", buf[:])
	return number(bytes.TrimSpace(text[bytes.LastIndexByte(text, ' ')+1:]))
}

type processStatus struct {
	name          string
	parent        int32
	hasOwnProgram bool
}

// statusOf reads a process's stat file (see proc_pid_stat(5)). It is empty if the process has gone.
func statusOf(id int32) processStatus {
	const parentField, flagsField, forkedWithoutExec = 1, 6, 0x40
	var buf [1024]byte
	text, _ := readSmall(fmt.Sprintf("/proc/%d/stat", id), buf[:])
	start, end := bytes.IndexByte(text, '('), bytes.LastIndexByte(text, ')')
	fields := bytes.Fields(text[end+1:])
	if len(fields) <= flagsField {
		return processStatus{}
	}
	return processStatus{
		name:          string(text[start+1 : end]),
		parent:        int32(number(fields[parentField])),
		hasOwnProgram: number(fields[flagsField])&forkedWithoutExec == 0,
	}
}

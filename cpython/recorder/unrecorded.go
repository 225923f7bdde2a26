package recorder

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"gilscope/internal/words"
	"gilscope/trace"
)

// A recording names each Python under the command that it lacks. The probe tells
// of the programs that it could not be handed to, and a scanner finds the rest.

// An obstacle is why a program cannot take the probe. probe/c/probe.h has the same list.
type obstacle int64

const (
	static obstacle = iota
	foreign
	privileged
	unreadable
	outOfReach
	tooLarge
)

var obstacleNotes = map[obstacle]words.ID{
	static:     "note.static",
	foreign:    "note.foreign",
	privileged: "note.privileged",
	unreadable: "note.unreadable",
	outOfReach: "note.out_of_reach",
	tooLarge:   "note.large_environment",
}

func (o obstacle) reason() words.ID { return cmp.Or(obstacleNotes[o], "record.probe_not_handed_to_it") }

// pythonFile matches the file of an interpreter, or of its library.
var pythonFile = regexp.MustCompile(`^(lib)?(python|pypy|graalpy)[0-9.]*[dmtu]*(-c)?(\.so[0-9.]*)?$`)

// pythonIn returns the name of the first of these files that is a Python, or nothing.
func pythonIn(files []string) string {
	for _, file := range files {
		name := path.Base(file)
		if pythonFile.MatchString(name) {
			return name
		}
	}
	return ""
}

// A candidate is a Python that has not reported to the recorder. It may yet, since it may only be starting.
type candidate struct {
	name  string
	why   words.ID
	since trace.Time
	gone  bool
}

// A descendant is a process under the command.
type descendant struct {
	// accounted is true if it is a Python that is recorded, or named as unrecorded.
	accounted bool
	candidate *candidate
	// looks counts the censuses since it was first seen.
	looks int
}

// onProgram takes the probe's word that a process has begun a program.
func (c *registry) onProgram(id int32, isPython bool) {
	c.descendants[id] = &descendant{accounted: isPython}
}

func (d *decoder) onUnprobed(id int32, why obstacle, command string) {
	if d.processes[id] != nil { // it was a launcher, and was quicker than its parent
		return
	}
	d.onProgram(id, false)
	name := pythonIn(strings.Fields(command))
	if name != "" {
		d.descendants[id].candidate = &candidate{name: name, why: why.reason(), since: d.now}
		return
	}
	d.unprobed = words.Error("record.probe_not_handed", strings.ToValidUTF8(command, "?"), words.New(why.reason()))
}

// nameCandidates names those that have had time to report or, if the recording is over, all.
func (d *decoder) nameCandidates(all bool) {
	const longestStart = trace.Second
	var due []int32
	for id, child := range d.descendants {
		if child.candidate != nil && (all || child.candidate.gone || d.now-child.candidate.since > longestStart) {
			due = append(due, id)
		}
	}
	slices.Sort(due)
	for _, id := range due {
		child := d.descendants[id]
		d.nameUnrecorded(id, child.candidate.name, child.candidate.why)
		child.accounted, child.candidate = true, nil
	}
}

// nameUnrecorded puts a Python in the trace's list. The first of each name stands for the others.
func (c *registry) nameUnrecorded(id int32, name string, why words.ID) {
	c.refusal = words.Error("record.refused", name, words.New(why))
	named := func(entry string) bool { return strings.HasPrefix(entry, name+" (") }
	if len(c.meta.Unrecorded) >= maxUnrecorded || slices.ContainsFunc(c.meta.Unrecorded, named) {
		return
	}
	entry := fmt.Sprintf("%s (pid %d)", name, id)
	c.meta.Unrecorded, c.changed = append(c.meta.Unrecorded, entry), true
	c.note(trace.NotRecorded, "note.unrecorded", entry, words.New(why))
}

// whyEmpty explains a recording that has met no GIL.
func (c *registry) whyEmpty() error {
	for _, child := range c.descendants {
		if child.candidate != nil && c.refusal == nil {
			return words.Error("record.refused", child.candidate.name, words.New(child.candidate.why))
		}
	}
	switch {
	case c.refusal != nil:
		return c.refusal
	case c.unprobed != nil:
		return words.Error("record.nothing_seen", c.unprobed)
	case c.probed:
		return words.Error("record.no_cpython")
	}
	return words.Error("record.probe_not_loaded")
}

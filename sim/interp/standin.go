package interp

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
	"time"

	"gilscope/python/object"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// maxStandIns bounds those that a trace lists, and the lines of each.
const maxStandIns = 64

type standIn struct {
	steps     []spec.Step
	isDefault bool
	// actions has one for each step, by process.
	actions map[*process][]action
}

func (s *script) findStandIn(name, kind string) *standIn {
	key := name + " " + kind
	if s.standIns[key] == nil {
		found := &standIn{actions: map[*process][]action{}}
		found.steps, found.isDefault = s.source.Steps(name, kind)
		if len(s.standIns) >= 16*maxStandIns {
			panic(object.Refuse("%s", name))
		}
		s.standIns[key] = found
	}
	return s.standIns[key]
}

// showStandIn lists a call in the Meta. An entry that has been described changes only in a copy.
func (s *script) showStandIn(name string, found *standIn, line int) {
	listed := s.meta.StandIns
	i := slices.IndexFunc(listed, func(each trace.StandIn) bool { return each.Name == name })
	if i < 0 && len(listed) < maxStandIns {
		entry := trace.StandIn{Name: name, Lines: []int{}, Default: found.isDefault}
		text, _ := json.Marshal(found.steps) // steps always can be written, and read as their outline
		_ = json.Unmarshal(text, &entry.Steps)
		s.meta.Notes.Add(trace.Assumed, "program.stand_in", name, strings.NewReplacer(`"`, "", ":", ": ", ",", ", ").Replace(string(text)))
		i, s.meta.StandIns, s.changed = len(listed), append(slices.Clip(listed), entry), true
	}
	if i >= 0 && line > 0 && len(s.meta.StandIns[i].Lines) < maxStandIns && !slices.Contains(s.meta.StandIns[i].Lines, line) {
		s.meta.StandIns, s.changed = slices.Clone(s.meta.StandIns), true
		s.meta.StandIns[i].Lines = append(slices.Clip(s.meta.StandIns[i].Lines), line)
	}
}

func (h *host) actionsOf(name string, found *standIn) []action {
	s := h.process.script
	if found.actions[h.process] == nil {
		group := &spec.Thread{Name: "calls." + name}
		s.groups[group.Name], s.changed = []*thread{h.t}, true
		c := &compiler{Program: s.Program, ids: map[*spec.Step]int32{}}
		for i := range found.steps {
			found.actions[h.process] = append(found.actions[h.process], c.sequence(group, found.steps[i:i+1], false))
		}
	}
	return found.actions[h.process]
}

// StandIn implements program.Host.
func (h *host) StandIn(name, kind string, callback func(), awaited bool) (wait time.Duration) {
	t, s := h.t, h.process.script
	found := s.findStandIn(name, kind)
	s.showStandIn(name, found, h.python.Line())
	h.settle()
	h.showSite()
	outer := t.callback
	defer func() { t.callback = outer }()
	t.callback = nil
	if callback != nil {
		t.callback = func() {
			h.resume()
			callback()
			h.settle()
			h.showSite()
		}
	}
	for i, act := range h.actionsOf(name, found) {
		pause := cmp.Or(found.steps[i].IO, found.steps[i].Sleep)
		if awaited && pause != nil {
			wait = min(wait+draw(*pause, &t.random), endless)
		} else {
			act(t)
		}
	}
	t.setActivity(trace.Python)
	h.waits++
	h.resume()
	return wait
}

package derive

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"gilscope/internal/words"
	"gilscope/sim/spec"
	"gilscope/trace"
)

// settings returns an experiment with the recorded settings and no threads.
func (d *draft) settings() (*spec.Experiment, []words.Message) {
	meta, notes := d.structure.meta, []words.Message{}
	busiest := slices.MaxFunc(d.roles, func(a, b *role) int { return cmp.Compare(a.waited(), b.waited()) })
	in := meta.Interpreters[busiest.info.Interpreter]
	e := &spec.Experiment{
		Format: spec.Format, Python: strings.TrimSuffix(meta.Python, "t"), Machine: "linux", Costs: d.costs, Seed: 1, Queues: map[string]int{},
		Cores:          min(cmp.Or(meta.UsableCores, meta.Cores, 2), spec.MaxCores),
		SwitchInterval: min(cmp.Or(spec.Duration(in.SwitchInterval), spec.UsualSwitchInterval), spec.MaxDuration),
		CheckInterval:  cmp.Or(in.CheckInterval, spec.UsualCheckInterval),
	}
	if meta.CPUQuota > 0 {
		e.SetQuota(time.Duration(meta.CPUQuota), time.Duration(meta.CPUPeriod))
	}
	if meta.Origin == trace.Simulated && meta.Machine == "mac-2009" {
		e.Machine = meta.Machine
	}
	if _, known := spec.ProfileOf(e.Python); !known {
		e.Python = string(spec.Python313)
		if in.Protocol == trace.TickGIL {
			e.Python = string(spec.Python27)
		}
		notes = append(notes, words.New("derive.unknown_python", e.Python))
	}
	// Machines differ most in how fast they wake a thread, and a recording measures that.
	machine := e.MachineProfile()
	if d.costs == nil && d.handOffs.count >= 30 {
		latency := spec.Duration(toDigits(min(max(d.handOffs.typical()-float64(machine.WakeCall+machine.IdleSwitch), 1e3), 1e6), 2))
		e.Costs = map[string]spec.Duration{"wake_latency": latency, "deep_wake_latency": max(latency, machine.DeepWakeLatency)}
	}
	if len(d.idle) > 0 {
		const listedIdle = 5
		notes = append(notes, words.New("derive.left_out", spec.ListSome(d.idle, listedIdle)))
	}
	for _, r := range d.roles {
		if r.transient {
			notes = append(notes, words.New("derive.pool", int64(r.lives), r.name))
		}
		if slices.Contains(d.loose, r) {
			notes = append(notes, words.New("derive.fixed_wait", r.name))
		}
	}
	return e, notes
}

// home keeps a role with those that it shared a process and an interpreter with.
func (d *draft) home(r *role) (process, interpreter spec.Placement) {
	interpreters := d.structure.meta.Interpreters
	own := interpreters[r.info.Interpreter]
	if r.count > 1 && !slices.ContainsFunc(d.structure.meta.Threads, func(t trace.Thread) bool {
		return t.Interpreter == r.info.Interpreter && t.Name != r.info.Name
	}) {
		return spec.Placement{Own: true}, spec.Placement{}
	}
	first := slices.MinFunc(d.roles, func(a, b *role) int { return a.info.Interpreter - b.info.Interpreter })
	if own.Process != interpreters[first.info.Interpreter].Process {
		process.Name = fmt.Sprint("process ", own.Process)
	}
	if slices.ContainsFunc(d.roles, func(other *role) bool {
		return other.info.Interpreter < r.info.Interpreter && interpreters[other.info.Interpreter].Process == own.Process
	}) {
		interpreter.Name = fmt.Sprint("interpreter ", r.info.Interpreter)
	}
	return process, interpreter
}

// YAML writes the experiment with its notes, and the code that each step stands for, as comments.
func (d *Derived) YAML() ([]byte, error) {
	var root yaml.Node
	if err := yaml.Unmarshal(d.Experiment.YAML(), &root); err != nil {
		return nil, err
	}
	lines := []string{"Derived from a trace.", d.Match.Verdict().String()}
	for _, note := range d.Notes {
		lines = append(lines, note.String())
	}
	root.HeadComment = strings.Join(lines, "\n")
	d.annotate(root.Content[0], "")
	var text strings.Builder
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(&root)
	return []byte(text.String()), err
}

func (d *Derived) annotate(record *yaml.Node, path string) {
	record.Content[1].LineComment = d.Places[strings.TrimPrefix(path, ".")]
	for pair := range slices.Chunk(record.Content, 2) {
		key := pair[0].Value
		if key == "threads" || key == "steps" {
			for i, item := range pair[1].Content {
				d.annotate(item, fmt.Sprintf("%s.%s[%d]", path, key, i))
			}
		}
	}
}

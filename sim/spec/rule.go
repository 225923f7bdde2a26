package spec

import (
	"reflect"
	"strings"
	"time"
)

// A rule says what one key takes, beyond its Go type. The parser enforces it
// and the JSON Schema publishes it.
type rule struct {
	about       string
	least, most int64    // of a number or a duration, or of each one in a list or a table
	choices     []string // of a word, or of a table's keys
	required    bool
	endless     bool // a Count that may be Forever
}

// A field is one key of a mapping, in the order of its Go struct.
type field struct {
	key   string
	index int
	rule
}

func fieldsOf(t reflect.Type) []field {
	rules := rulesOf(t)
	fields := make([]field, t.NumField())
	for i := range fields {
		key, _, _ := strings.Cut(t.Field(i).Tag.Get("json"), ",")
		fields[i] = field{key, i, rules[key]}
	}
	return fields
}

func keysOf(fields []field) []string {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	return keys
}

func rulesOf(t reflect.Type) map[string]rule {
	const longest = int64(MaxDuration)
	switch t {
	case reflect.TypeFor[Experiment]():
		return map[string]rule{
			"format":  {about: "The version of the experiment format.", least: 1, most: Format},
			"python":  {about: "The interpreter: a version such as 2.7, 3.12.4 or 3.14t, or else jython, priority-gil or unsafe."},
			"machine": {about: "The machine whose physical costs apply.", choices: []string{"linux", "mac-2009"}},
			"costs":   {about: "Physical costs that replace the profile's.", most: int64(time.Second), choices: CostNames()},
			"cores":   {about: "The number of cores.", least: 1, most: MaxCores},
			"cpu_quota": {
				about: "A container's limit on processor time, in cores.", least: int64(leastQuota), most: MaxCores * int64(oneCore),
			},
			"cpu_period": {about: "How often the CPU quota is renewed; 100ms if left out.", least: int64(leastPeriod), most: int64(mostPeriod)},
			"switch_interval": {
				about: "How long a thread waits for the timed GIL before it asks for it.", least: int64(time.Microsecond), most: longest,
			},
			"check_interval": {about: "Ticks between releases of Python 2's GIL.", most: 1<<31 - 1},
			"start_method": {
				about:   "How a start step starts a process. By default it is that of the version on the machine.",
				choices: []string{string(Fork), string(ForkServer), string(Spawn)},
			},
			"duration": {about: "When the run ends. Without it, the run lasts until only daemons are left.", least: 1, most: longest},
			"seed":     {about: "The seed of every random draw.", most: MaxInteger},
			"counters": {about: "Counters' first values. Any other starts at zero.", least: -MaxInteger, most: MaxInteger},
			"queues":   {about: "Queues' capacities. Any other is unbounded.", least: 1, most: 1<<31 - 1},
			"arrivals": {about: "Requests that reach queues from outside."},
			"signals":  {about: "Signals that reach the main process."},
			"threads":  {about: "The threads, and what each does."},
			"calls":    {about: "Steps that stand in for a program's calls, by dotted name, such as requests.get."},
			"program":  {about: "A Python program, in place of threads."},
			"schedule": {about: "A chosen order for the program's threads, as gilscope explore gives it."},
		}
	case reflect.TypeFor[Thread]():
		return map[string]rule{
			"name":  {about: "The thread's name. With a count, the threads are name-1, name-2 and so on."},
			"count": {about: "How many such threads there are.", least: 1, most: MaxThreads},
			"priority": {
				about: "The OS scheduler's priority, which the GIL ignores.", choices: []string{string(Low), string(Normal), string(High)},
			},
			"process":     {about: "True gives each thread its own process; threads that give one name share a process."},
			"interpreter": {about: "True gives each thread its own subinterpreter; threads that give one name share one."},
			"affinity":    {about: "The cores, from 0, that the threads may use.", most: MaxCores - 1},
			"main":        {about: "Marks the thread that serves signals. By default it is the first of the main interpreter."},
			"daemon":      {about: "A daemon does not keep the run going."},
			"steps":       {about: "What the thread does, in order.", required: true},
		}
	case reflect.TypeFor[Arrival]():
		return map[string]rule{
			"queue":    {about: "The queue that the requests join.", required: true},
			"rate":     {about: "Requests a second.", least: 1, most: MaxRate, required: true},
			"steady":   {about: "Spaces the requests evenly, rather than at random."},
			"deadline": {about: "The latency past which a request is late.", least: 1, most: longest},
		}
	case reflect.TypeFor[Signal]():
		return map[string]rule{
			"at":   {about: "When the signal arrives.", most: longest, required: true},
			"ends": {about: "Makes the handler end the program, as Ctrl-C does."},
		}
	}
	return stepRules
}

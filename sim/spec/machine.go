package spec

// A Machine is the physical costs of one computer, and the habits of its
// operating system. The figures are in machine_profiles.go.
type Machine struct {
	SystemCall       Duration
	WaitCall         Duration
	TimerCall        Duration
	WakeCall         Duration
	RemoteWake       Duration
	CoreInterrupt    Duration
	InterruptLatency Duration
	WakeLatency      Duration
	DeepWakeLatency  Duration
	DeepIdle         Duration
	IdleEntry        Duration
	ColdWake         Duration
	IdleSwitch       Duration
	ContextSwitch    Duration
	TimerInterrupt   Duration
	TimerSlack       Duration
	SchedulerTick    Duration
	TimeSlice        Duration
	CacheHot         Duration
	SocketSend       Duration
	SocketRecv       Duration
	DropReaction     Duration
	CacheRefill      Duration
	CacheMiss        Duration
	Atomic           Duration
	UncontendedGIL   Duration
	Jitter           Duration // how far a cost of 1 µs varies either way
	ForkServerStart  Duration
	SpawnStart       Duration
	Python27         Speed
	Python39         Speed
	Python313        Speed
	Python314t       Speed

	// ByPriority lets a woken thread take a core at once from one of lower priority, and from no other.
	ByPriority bool
	// GroupedSignals selects glibc's condition variable over a first-come, first-served one.
	GroupedSignals bool
}

// Speed is what one interpreter's work costs on a machine.
type Speed struct {
	Countdown    Duration // 1,000 iterations
	ThreadStart  Duration
	ThreadExit   Duration
	ProcessStart Duration
	// Operations follow Countdown, unless an experiment sets them.
	Operations [operationCount]Duration
}

// A Cost is one of a Machine's figures, under the name that an experiment's costs use.
type Cost struct {
	Name  string
	Value *Duration
}

// Costs lists the figures that can be set, in a fixed order.
func (m *Machine) Costs() []Cost {
	costs := []Cost{
		{"system_call", &m.SystemCall},
		{"wait_call", &m.WaitCall},
		{"timer_call", &m.TimerCall},
		{"wake_call", &m.WakeCall},
		{"remote_wake", &m.RemoteWake},
		{"core_interrupt", &m.CoreInterrupt},
		{"interrupt_latency", &m.InterruptLatency},
		{"wake_latency", &m.WakeLatency},
		{"deep_wake_latency", &m.DeepWakeLatency},
		{"deep_idle", &m.DeepIdle},
		{"idle_entry", &m.IdleEntry},
		{"cold_wake", &m.ColdWake},
		{"idle_switch", &m.IdleSwitch},
		{"context_switch", &m.ContextSwitch},
		{"timer_interrupt", &m.TimerInterrupt},
		{"timer_slack", &m.TimerSlack},
		{"scheduler_tick", &m.SchedulerTick},
		{"time_slice", &m.TimeSlice},
		{"cache_hot", &m.CacheHot},
		{"socket_send", &m.SocketSend},
		{"socket_recv", &m.SocketRecv},
		{"drop_reaction", &m.DropReaction},
		{"cache_refill", &m.CacheRefill},
		{"cache_miss", &m.CacheMiss},
		{"atomic", &m.Atomic},
		{"uncontended_gil", &m.UncontendedGIL},
		{"jitter", &m.Jitter},
		{"forkserver_start", &m.ForkServerStart},
		{"spawn_start", &m.SpawnStart},
	}
	for _, profile := range speedProfiles {
		speed, version := m.Speed(profile), string(profile)
		costs = append(costs,
			Cost{"countdown_" + version, &speed.Countdown},
			Cost{"thread_start_" + version, &speed.ThreadStart},
			Cost{"thread_exit_" + version, &speed.ThreadExit},
			Cost{"process_start_" + version, &speed.ProcessStart})
		for op := range operations {
			costs = append(costs, Cost{operations[op].name + "_" + version, &speed.Operations[op]})
		}
	}
	return costs
}

// CostNames lists the keys that an experiment's costs may have.
func CostNames() []string {
	var names []string
	for _, cost := range new(Machine).Costs() {
		names = append(names, cost.Name)
	}
	return names
}

// JitterPerMille is how far the costs that vary do so either way.
func (m *Machine) JitterPerMille() int64 { return min(int64(m.Jitter), 1000) }

// UsualWake is what it costs to wake a thread on a core that has been idle for some
// microseconds: the time of the waker's call, and the time until that core responds.
func (m *Machine) UsualWake() (call, latency Duration) {
	if m.DeepIdle <= m.IdleEntry {
		return m.WakeCall + m.RemoteWake + m.CoreInterrupt, max(m.WakeLatency, m.DeepWakeLatency)
	}
	return m.WakeCall + m.RemoteWake, m.WakeLatency
}

// Speed returns the costs that the profile's interpreter has on m.
func (m *Machine) Speed(profile Profile) *Speed {
	switch profile.Behaviour().SpeedOf {
	case Python27:
		return &m.Python27
	case Python39:
		return &m.Python39
	case Python314t:
		return &m.Python314t
	case Python313:
		return &m.Python313
	}
	panic("spec: no machine has costs for the profile " + profile)
}

// MachineProfile returns the experiment's machine, with its own costs applied.
func (e *Experiment) MachineProfile() Machine {
	machine := linuxMachine()
	if e.Machine == "mac-2009" {
		machine = mac2009Machine()
	}
	machine.set(e.Costs)
	machine.deriveOperations()
	machine.set(e.Costs)
	return machine
}

func (m *Machine) set(costs map[string]Duration) {
	if len(costs) == 0 {
		return
	}
	for _, cost := range m.Costs() {
		if value, set := costs[cost.Name]; set {
			*cost.Value = value
		}
	}
}

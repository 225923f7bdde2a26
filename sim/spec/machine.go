package spec

// A Machine is the physical costs of one computer, and the habits of its
// operating system. The figures are in machine_profiles.go.
type Machine struct {
	SystemCall      Duration
	WaitCall        Duration
	TimerCall       Duration
	WakeCall        Duration
	RemoteWake      Duration
	CoreInterrupt   Duration
	WakeLatency     Duration
	DeepWakeLatency Duration
	DeepIdle        Duration
	IdleSwitch      Duration
	ContextSwitch   Duration
	TimerInterrupt  Duration
	TimerSlack      Duration
	SchedulerTick   Duration
	TimeSlice       Duration
	CacheHot        Duration
	SocketSend      Duration
	SocketRecv      Duration
	DropReaction    Duration
	CacheRefill     Duration
	CacheMiss       Duration
	Atomic          Duration
	ForkServerStart Duration
	SpawnStart      Duration
	Python27        Speed
	Python39        Speed
	Python313       Speed
	Python314t      Speed

	// Jitter spreads each cost of the kernel evenly over this many percent either way.
	Jitter int64
	// ByPriority lets a woken thread take a core at once from one of lower priority, and from no other.
	ByPriority bool
	// GroupedSignals selects glibc's condition variable over a first-come, first-served one.
	GroupedSignals bool
}

// Speed is what one interpreter's work costs on a machine.
type Speed struct {
	Countdown    Duration // 1,000 iterations
	ThreadStart  Duration
	ProcessStart Duration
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
		{"wake_latency", &m.WakeLatency},
		{"deep_wake_latency", &m.DeepWakeLatency},
		{"deep_idle", &m.DeepIdle},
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
		{"forkserver_start", &m.ForkServerStart},
		{"spawn_start", &m.SpawnStart},
	}
	for _, profile := range []Profile{Python27, Python39, Python313, Python314t} {
		speed, version := m.Speed(profile), string(profile)
		costs = append(costs,
			Cost{"countdown_" + version, &speed.Countdown},
			Cost{"thread_start_" + version, &speed.ThreadStart},
			Cost{"process_start_" + version, &speed.ProcessStart})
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
	for _, cost := range machine.Costs() {
		if value, set := e.Costs[cost.Name]; set {
			*cost.Value = value
		}
	}
	return machine
}

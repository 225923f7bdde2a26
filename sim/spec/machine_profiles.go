package spec

// All figures are nanoseconds. docs/evidence/model.md gives each one's meaning, and
// docs/evidence/fidelity.md the measurements that they were fitted to.

// linuxMachine is a 2-core AMD EPYC virtual machine with glibc 2.36.
func linuxMachine() Machine {
	return Machine{
		// Settings of Linux and of its hypervisor.
		TimerSlack:     50_000,
		SchedulerTick:  4_000_000,
		TimeSlice:      1_400_000,
		CacheHot:       500_000,
		DeepIdle:       200_000,
		GroupedSignals: true,

		// Recorded on that machine.
		DropReaction: 550,

		// Timed on 3.13 and 3.14, on a like machine.
		ForkServerStart: 60_000_000,
		SpawnStart:      38_000_000,

		// Measured on a like machine.
		IdleEntry:      1_000,
		ColdWake:       15_000,
		UncontendedGIL: 13,
		Jitter:         200,

		// Assumed.
		CacheMiss: 40,
		Atomic:    5,

		// Fitted.
		SystemCall:       410,
		WaitCall:         1_530,
		TimerCall:        550,
		TimerInterrupt:   4_500,
		WakeCall:         479,
		RemoteWake:       1_500,
		CoreInterrupt:    7_030,
		CacheRefill:      808,
		InterruptLatency: 4_000,
		WakeLatency:      3_350,
		DeepWakeLatency:  10_300,
		IdleSwitch:       571,
		ContextSwitch:    2_300,
		SocketSend:       1_150,
		SocketRecv:       2_300,

		// Fitted, except that ThreadExit was calibrated on a like machine.
		Python27:   Speed{Countdown: 24_800, ThreadStart: 55_900, ThreadExit: 87_000, ProcessStart: 1_080_000},
		Python39:   Speed{Countdown: 39_600, ThreadStart: 79_600, ThreadExit: 71_000, ProcessStart: 1_450_000},
		Python313:  Speed{Countdown: 34_700, ThreadStart: 54_600, ThreadExit: 80_000, ProcessStart: 1_340_000},
		Python314t: Speed{Countdown: 22_200, ThreadStart: 504_000, ThreadExit: 325_000, ProcessStart: 1_110_000},
	}
}

// mac2009Machine stands for the Macs on which the GIL's best-known figures were taken.
func mac2009Machine() Machine {
	m := linuxMachine()

	// Assumed.
	m.SchedulerTick, m.TimeSlice = 10_000_000, 10_000_000
	m.ByPriority, m.GroupedSignals = true, false
	m.TimerSlack = 16_000
	m.ColdWake = 0

	// Fitted.
	m.SystemCall = 1_600
	m.WaitCall = 523
	m.TimerCall = 1_840
	m.WakeCall = 350
	m.RemoteWake = 400
	m.CoreInterrupt = 2_720
	m.CacheRefill = 21_600
	m.InterruptLatency = 2_430
	m.WakeLatency = 2_430
	m.DeepWakeLatency = 6_410
	m.IdleSwitch = 818
	m.ContextSwitch = 3_180
	m.SocketSend = 3_740
	m.SocketRecv = 3_680
	m.Python27.Countdown = 77_200
	m.Python39.Countdown = 66_900
	return m
}

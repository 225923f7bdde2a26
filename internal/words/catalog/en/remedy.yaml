remedy.check_interval: Set the check interval to {1:,}
remedy.call_at_start: Call this once, at start-up.
remedy.switch_interval: Set the switch interval to {1}
remedy.release: Release the GIL in the long call of {1}
remedy.release_how: The call keeps the GIL for about {1}. C code can let go only while it touches no Python object; if the code is not yours, look for a library that does.
remedy.process: Move {1} to a process
remedy.processes: Give each {1} a process
remedy.process_how: A process has its own GIL, but shares no objects. Copying large arguments and results costs time that is not counted here.
remedy.subinterpreter: Move {1} to a subinterpreter
remedy.subinterpreter_how: Each has its own GIL, within one process. This needs Python 3.14, and extension modules that support it.
remedy.offload: Send the heavy work of {1} to a process pool
remedy.offload_how: It computes for about {1} at a stretch. Hand just that part to a pool, and wait for the result.
remedy.resize: Run {1:,} of {2}, not {3:,}
remedy.resize_how: Change the size of the pool. This assumes that the same work can be shared among any number of threads, which is not so if each serves one client.
remedy.pin: Pin the program to one core
remedy.pin_how: The GIL then never moves between cores, but C code can no longer run beside Python.
remedy.free_threading: Run without the GIL
remedy.free_threading_how: "A recording does not show what threads share, hence the range: from sharing everything to sharing nothing. An extension module that is not ready turns the GIL back on."
remedy.at_best: "at best "
remedy.latency: "{1} answers in {4}{3}, not {2}."
remedy.work: "{1} does {4}{3} cores' worth of work, not {2}."
remedy.rate: "{1} makes {4}{3} turns a second, not {2}."
remedy.up_to: "up to "
remedy.slower: "{1} takes {3}{2} times as long to answer."
remedy.less_work: "{1} gets {3}{2:,}% less done."
remedy.no_cost: It costs the other threads nothing.
remedy.no_thread: there is no such thread
remedy.no_thread_called: "{1} as {2:.80q}; the choices are {3}"

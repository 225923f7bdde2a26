note.deadlocked: No thread moved for {1} s, so the program was taken to be deadlocked and was stopped. It reported no loops or counters.
note.overran: A thread kept the GIL long past the duration, so the program was stopped from outside. It reported no loops or counters.
note.many_interpreters: There were over {1} interpreters, so later ones share the lanes of those that had ended.
note.many_threads: There were very many threads, so later ones share the lanes of those that had ended.
note.threads_not_recorded: "Some threads were not recorded: the limit is {1} at once."
note.names_not_recorded: "Some function names were not recorded: the limit is {1} places."
note.no_symbols: only in 2.7, and from 3.7 on, can the GIL be found without symbols
note.python2_gil: Python 2 has no GIL until it starts a thread; before that, its main thread is shown holding one.
note.python2_limits: Python 2 offers no way to record collector pauses or function names.
note.gil_off: This free-threaded Python started with its GIL off. Without a GIL, locks, sleeps and collections are exact, but whether a thread computes or waits for I/O is sampled.
note.gil_on: "This free-threaded Python turned its GIL on: PYTHON_GIL=1, -X gil=1 or an extension module that needs it does that."
note.killed: Some processes were killed. Each is shown until it was signalled, or last seen alive.
note.buffer_cut: The limit on the size of files (ulimit -f) cut --buffer to {1} KiB.
note.outlived: The recording ended with the command, while a Python that it had started was still running.
note.signalled: The program was ended by {1}.
note.events_lost: "{1} events were lost, because the program made them faster than they could be saved. A larger --buffer may help."
note.stopped: Process {1} was stopped, as by Ctrl-Z or SIGSTOP, at {2} for about {3}. Its lanes are empty there, and that time is blamed on nobody.
note.longest_stop: That was the longest of {1} stops, counted for each process.
note.unrecorded: "{1} was not recorded: {2}."
note.fewer_cores: The experiment asks for {1} cores, and ran on the {2} that this machine offers.
note.other_python: The experiment asks for Python {1}, and ran on {2}.
note.other_python_lock: The experiment asks for Python {1}, and ran on {2}. A Lock is handed to a waiter only from 3.13.1.
note.own_machine: The experiment's machine and costs belong to the model; here they are this computer's.
note.no_quota: "The CPU quota was not applied: a real run has only the quota of the container that it runs in."
note.one_core: For {1}% of the run, this machine's kernel kept the threads on one of the {2} cores, where they ran one at a time; the model uses every idle core. Give each thread its own affinity to keep them apart.
note.processes_as_threads: The processes are threads of one process, each with a GIL of its own.
note.host_machine: The machine profile sets only the speed of Python. The kernel and its costs are this machine's.
note.affinity_wrapped: An affinity names a core that this machine lacks, and wrapped around to one that it has.
note.affinity_failed: "Threads could not be kept to their cores: {1}."
note.priority_failed: "Priorities could not be set: {1}."
note.low_priority: This process already runs at a low priority, so its threads' priorities are closer together than asked.
note.chrome_export: A Chrome export keeps the GIL, the threads and the cores. Loops, locks, queues, counters, latencies and signals are only in a trace file.
note.export_begins: This export begins {1} into its run.
note.holds_overlap: "{1} holds overlap the next one in the file. Each is shown ending where the next begins."
note.per4m: From per4m, which leaves out holds under 1 µs. Time away from the GIL is shown as I/O, and the interval is taken to be 5 ms.
note.sampled: "Sampled about every {1}: a shorter hold or wait may be missing or too long, and counts are too low. The interval is taken to be 5 ms."
note.one_thread: The file has one thread. The profiler samples the others only with -a.
note.ruby: This is Ruby's GVL, from gvl-tracing. The file does not say why a thread was away from the lock, so most such time is shown as I/O.
note.ractors: "Threads ran at the same time, so they are shown under separate locks, as Ractors have. The file does not name Ractors: which threads share a lock is inferred."
note.no_closing_bracket: The file has no closing bracket, so it may be cut off. It ends at {1}.
note.intact_part: "Only the intact part is shown, which ends at {1}: {2}."
note.gzip_unchecked: The file is cut off after its last event, so its gzip checksum could not be checked.
note.first_part: "Only the first {1} s are shown: {2} after byte {3}."
note.other_user: it runs as another user
note.not_cpython: it is not CPython
note.never_reported: "it never reported: it is another user's or sandboxed, was loaded with RTLD_DEEPBIND, or never started"
note.no_probe: "it has no probe: it, or a program that started it, is static, setuid, another user's or sandboxed"
note.no_function_names: "Function names were not recorded: they need an ordinary build of Python 3.9 to 3.15."
note.no_failed_wakeups: "Failed wake-ups were not recorded: they need glibc 2.21 or later."
note.no_collections: "Collector pauses were not recorded: the probe could not add itself to gc.callbacks."
note.many_gils: "Some subinterpreters were not recorded: the limit is 255 GILs at once in a process."
note.static: it is statically linked
note.foreign: it is built for another architecture
note.privileged: it starts with other privileges than its parent's, as a setuid program does
note.unreadable: its file cannot be read
note.out_of_reach: it was started as another user, or in a chroot or a sandbox, from where the recorder cannot be reached
note.large_environment: its environment is too large to add the probe to
note.host_engine: "Real threads and futexes, but no Python: its work, and the cost of sockets and of starting threads, are busy loops of the length that the model gives them."
note.no_stacks: "Stacks were not recorded: they need an ordinary build of Python 2.7 or 3.7 to 3.15, or a free-threaded 3.13 or 3.14."
note.no_samples: Running threads were not sampled, because gilscope may not read the memory of a process. Stacks are known only where a thread stopped.
note.many_functions: "Some functions are missing from the stacks: the limit is {1:,} in a process."
note.many_stacks: "Some stacks lack their innermost frames: the limit is {1:,} different ones."
note.python2_collector: Python 2 offers no way to record collector pauses.
note.no_gil: This free-threaded Python started with its GIL off. Its locks, sleeps, polls, reads and collections are exact; other calls that block are sampled.
note.last_part: "This is the last part of a recording. It begins {1} after the program did."
note.ring_full: "Only the last {1} fitted in the flight recorder's memory."
note.disturbed: "The program released the GIL {1:,} times a second. Recording lengthens each hold, which changes who wins the race for the GIL: unrecorded, it may be much faster, or even slower."

verdict.other_threads: other threads
verdict.thread_group: "{1} ×{2}"
verdict.code_before: the code before {1}
verdict.cause_contention: threads contend for the GIL
verdict.cause_long_hold: a long hold stops the other threads
verdict.cause_collector: the cycle collector stops the program
verdict.cause_cores: there are too few cores
verdict.cause_quota: the CPU quota runs out
verdict.cause_lock: threads queue at a lock
verdict.cause_full_pool: a pool of threads is full
verdict.cause_connections: a pool of connections is full
verdict.cause_nothing: no thread is held up
verdict.cause_unknown: the trace cannot tell
verdict.title_unrecorded: "The trace cannot tell: a Python was not recorded"
verdict.title_recorded_part: In the part that was recorded, {1}
verdict.title_nothing: "Nothing wrong: {1}"
verdict.title_unknown: Not the GIL; beyond that, {1}
verdict.title_contention: "It is the GIL: threads contend for it"
verdict.title_gil: "It is the GIL: {1}"
verdict.title_partly: "Not mainly the GIL: {1}"
verdict.title_not_gil: "Not the GIL: {1}"
verdict.unrecorded: "Not recorded: {1}. What follows is true only of the rest of the program."
verdict.no_threads: No thread was alive in this time.
verdict.too_short: "It is too short: {1}, where a verdict needs {2}. Record the program for longer, while it is slow."
verdict.few_samples: "It is sampled every {1}, and {2} holds too few samples: a verdict needs {3}. gilscope record sees every event."
verdict.one_thread_sampled: It samples one thread, and so cannot show who waited for whom. gilscope record sees every thread.
verdict.quota_not_recorded: The run had a CPU quota, and this file does not say when that stopped it. A trace file does.
verdict.events_lost: "Too many events are missing: {1:,} were lost, and {2:,} kept. Record again with a larger --buffer, or select a range with no losses."
verdict.title_unsure: The trace cannot tell
verdict.gil_cleared_ruby: No thread lost much time to the GIL. This file says nothing of cores, locks or queues.
verdict.gil_cleared: No thread lost much time to the GIL. This file says nothing of cores, locks or queues; gilscope record does.
verdict.computes: "{1} computes for {2} of the time: if that is too slow, profile its code."
verdict.mostly_blocked: The threads mostly sleep, or wait for work or for I/O.
verdict.at_site: " in {1}"
verdict.queues_after_calls: After a call that releases the GIL, a thread must queue to get it back.
verdict.one_at_a_time: Several threads have {1} to run, and only one can at a time.
verdict.contention: "{1} waited {2} for the GIL, and ran for {3}."
verdict.held_share: The GIL was held for {1} of the time, and for {2} with a thread waiting.
verdict.chief_holder: "{1} caused {2} of the waiting."
verdict.by_step: By step
verdict.by_function: By function (sampled)
verdict.chief_function: "{1}, {2} leads with {3}."
verdict.convoy: "A convoy: {1} gives up the GIL in {2} for {3}, then waits {4} for it, on average over {5:,} calls."
verdict.long_hold: "{1} kept the GIL for {2}{3}. {4} can take it from a thread only between bytecodes, never inside a call to C."
verdict.long_holds: Long holds
verdict.pauses: "{1}: {2:,}, lasting {3} in all."
verdict.pauses_stopped: "{1}: {2:,}, lasting {3} in all. They kept other threads stopped for {4}."
verdict.pauses_caused: "{1}: {2:,}, lasting {3} in all. They caused {4} of waiting, {5} of the total."
verdict.collector: Collections took {1} of the time, and one in {2} lasted {3}. No other {4} runs in that interpreter meanwhile.
verdict.collections: Collections
verdict.cores_used: The program used {1} cores out of {2}.
verdict.cores_on_wakeups: Of that, {1} was spent on waiters' attempts to take the GIL.
verdict.too_few_cores: Threads were ready to run but had no core for {1}, so their work took {2} times as long.
verdict.more_threads_than_cores: It has more busy threads or processes than cores.
verdict.other_programs: They were {1} busy in all, so other programs took the rest.
verdict.cores_not_full: "They were only {1} busy in all: look for pinning, a CPU quota, or bursts of load."
verdict.no_spare_core: "Threads wait for the GIL, but no core is free: without the GIL they would wait for a core instead."
verdict.deadlock: Each waits for a lock, a queue or another thread, and none can ever run again.
verdict.no_gil: This interpreter ran without a GIL.
verdict.no_waits: No thread ever waited for the GIL.
verdict.little_waiting: Waiting for the GIL took {1} of the threads' time, and the longest wait was {2}.
verdict.core_waiting: Waiting for a core took {1} of the threads' time.
verdict.only_delays: This judges only the threads' delays. Races and late signals are among the findings.
verdict.sampled: These figures are sampled every {1}, and miss shorter holds and waits.
verdict.quota: "The program may use {1} cores. It used them up in {2:,} periods of {3}, and its threads lost {4} in waiting for the next. A thread keeps the GIL during such a wait."
verdict.cause_stalled_loop: "long jobs stall an event loop"
verdict.cause_sharing: "threads slow each other down at one object"
verdict.cause_deadlock: "the threads are in a deadlock"
verdict.lock: "{1} spent {2} of the time in jobs waiting for a lock, or for something else that few can use at once."
verdict.connections: "{1} spent {2} of the time in jobs waiting for a connection, or another item of a pool, that the other threads were using."
verdict.lock_holder: "For {2} of that waiting, the thread that released it was last seen in {1}."
verdict.sharing: "{1} lost {2} of the time in jobs to an object that other threads use too. Without a GIL, such an object is locked, and moves between the cores."
verdict.stalled_loop: "The event loop in {1} was stalled for {2} of the time, and once for {3}. Until a job returns to the loop, none of its other tasks can run."
verdict.full_pool: "Tasks waited for a thread of {1}. Meanwhile {2} of its time in jobs was spent on calls that need no GIL, which more threads would overlap."
verdict.time_goes: "Of the jobs' time in your own code, {2} went in {1}."
verdict.chief_place: "{2} of it was in {1}."
verdict.by_simulated_function: "By function"
verdict.late_signal: "A signal, such as Ctrl-C, waited {1} for the call to end."
verdict.seeming_deadlock: "Threads had been waiting for {1} when they were last seen, and no other thread was at work that could end the wait."
verdict.stuck: "{1} waits{2}."
verdict.stuck_with_gil: "{1} waits{2}, and keeps the GIL while it does."
verdict.gil_enabled_by: "This Python started without a GIL. Importing {1} turned it on, since that extension module does not say that it is safe without one."
verdict.unserved: "{1:,} of {2:,} requests were never started."
verdict.missed: "{1:,} of {2:,} jobs missed their deadline."
verdict.overloaded: "Requests arrive faster than the threads can serve them, though no thread is held up."
verdict.late_by_itself: "Jobs miss their deadline, though no thread lost much time. Their own work, or their wait for a free thread, takes that long."
verdict.all_cleared: "No job lost much time to the GIL, a lock, the collector, a stalled event loop or waiting for a core or a thread."
verdict.busy_pool: "{1} had no idle thread, and this trace cannot show its queue. If tasks were waiting, the pool is too small. A new recording will tell."
verdict.unnamed_waits: "{1} waited long, and this trace cannot tell whether for work or for a lock. A new recording will tell."
verdict.shared_counts: "Threads ran Python side by side. If they read the same objects, reference counts move between the cores, and that shows as ordinary running. To check, run the same work on one thread: if each thread was much slower than that, give each its own copy of the objects."
verdict.outside_waits: "A recording does not see how long a request waited before the program took it, or why a call that blocks is slow. Measure those at the client."
verdict.older_recording: "This older recording has no CPU quota, and knows a function only where it released the GIL. Record again to see those."
verdict.jobs: {1: "{2} did one job, of {3}. It lost {4} to locks, and {5} to the collector.", other: "{2} did {1:,} jobs, the longest in {3}. They lost {4} to locks, and {5} to the collector."}
verdict.tiny_tasks: "{1} woke for {2:,} jobs, of {3} each. Tasks that small cost more to send than to do: send them in batches, as chunksize does."
verdict.always_busy: "Every thread of {1} had little rest, and mostly waited in calls. If tasks waited for them, in a queue or at a limiter, there are too few. To check, add threads and compare."
verdict.title_collector: The cycle collector stops the program
verdict.title_collector_with_gil: The cycle collector stops the program, and keeps the GIL from other threads

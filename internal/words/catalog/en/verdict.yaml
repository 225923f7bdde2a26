verdict.quota: The program may use {1} cores. For {2} of the time it had used them up, and threads that were ready waited up to {3} for the next period. A thread keeps the GIL while it waits so.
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
verdict.events_lost: "Too many events are missing: {1:,} were lost, and {2:,} kept. Record again with a larger --buffer, or select a stretch with no losses."
verdict.title_unsure: The trace cannot tell
verdict.gil_cleared_ruby: No thread lost much time to the GIL. This file says nothing of cores, locks or queues.
verdict.gil_cleared: No thread lost much time to the GIL. This file says nothing of cores, locks or queues; gilscope record does.
verdict.all_cleared: No thread lost much time to the GIL, a lock or waiting for a core.
verdict.busy_pool: "{1} had no idle thread for {2} of the time, and the trace cannot show its queue. If each thread had one long task, nothing is wrong; if more tasks were waiting, the pool is too small."
verdict.computes: "{1} computes for {2} of the time: if that is too slow, profile its code."
verdict.mostly_blocked: The threads mostly sleep, or wait for work or for I/O.
verdict.at_site: " in {1}"
verdict.queues_after_calls: After a call that lets go of the GIL, a thread must queue to get it back.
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
verdict.pauses_stopped: "{1}: {2:,}, lasting {3} in all. They kept other threads stopped for {4}."
verdict.pauses_caused: "{1}: {2:,}, lasting {3} in all. They caused {4} of waiting, {5} of the total."
verdict.collector: Collections took {1} of the time, and one in {2} lasted {3}. No other {4} runs in that interpreter meanwhile.
verdict.collections: Collections
verdict.costliest_collections: The costliest were set off in {1}.
verdict.cores_used: The program used {1} cores out of {2}.
verdict.cores_on_wakeups: Of that, {1} went on waiters' attempts to take the GIL.
verdict.too_few_cores: Threads were ready to run but had no core for {1}, so their work took {2} times as long.
verdict.more_threads_than_cores: It has more busy threads or processes than cores.
verdict.other_programs: They were {1} busy in all, so other programs took the rest.
verdict.cores_not_full: "They were only {1} busy in all: look for pinning, a CPU quota, or bursts of load."
verdict.no_spare_core: "Threads wait for the GIL, but no core is free: without the GIL they would wait for a core instead."
verdict.lock: "{1} spent {2} of the time waiting for a lock, or for something else that few can use at once."
verdict.lock_waits: "Waits{1}: {2:,}, lasting {3} in all."
verdict.cause_maybe_lock: threads seem to queue at a lock
verdict.simple_queue: A SimpleQueue looks the same in a trace. If the line where they waited reads one, the threads were only idle.
verdict.cause_deadlock: the threads are stuck
verdict.deadlock: Each waits for a lock, a queue or another thread, and none can ever run again.
verdict.full_pool: "{1} had no idle thread for {2} of the time, so any new work had to wait for one."
verdict.pool_overlap: Its threads spent {1} of their time in I/O, sleep or other work that needs no GIL, which more threads would overlap.
verdict.no_gil: This interpreter ran without a GIL.
verdict.no_waits: No thread ever waited for the GIL.
verdict.little_waiting: Waiting for the GIL took {1} of the threads' time, and the longest wait was {2}.
verdict.core_waiting: Waiting for a core took {1} of the threads' time.
verdict.no_functions: The trace names no functions, so a full pool, or a lock among unlike threads, may pass for idleness.
verdict.only_delays: This judges only the threads' delays. Races and late signals are among the findings.
verdict.sampled: These figures are sampled every {1}, and miss shorter holds and waits.

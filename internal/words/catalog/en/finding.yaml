finding.thrashing: "Woken threads found the GIL already retaken {1} in {2}: a wasted wake-up every {3}."
finding.convoy: "{1} gave up the GIL for {2} at a time, and then waited {3} on average to get it back from {4}."
finding.starvation: "{1} waited {2} for the GIL while other threads took it {3}."
finding.long_hold: "{1} kept the GIL for {2}{3}, and {4} waited {5} for it."
finding.global_pause: There is no GIL, but {1} stopped the other threads for {2} to collect garbage, and {3} waited {4} to go on.
finding.throttled: The CPU quota ran out, and threads that were ready had to wait up to {1} for the next period.
finding.lost_update: "{1} is {2:,} where it should be {3:,}: a stale value was stored {4}. The first time,"
finding.recurrence: There were {1:,} such cases, {2} in all.
finding.bursts: "It came in {1:,} bursts, which filled {2:,}% of the time from the first to the last: threads thrash only while several want the GIL at once."
finding.and_others: "{1} and others"
finding.inversion: "{1} waited {2} for the GIL while {3}, of lower priority, kept it without a break."
finding.inversion_passed_over: "{1} waited {2} for the GIL and was passed over {4} for {3}, of lower priority."
finding.hold_in_native: " in C code"
finding.hold_off_core: " while it was off its core"
finding.hold_to_collect: " to collect garbage"
finding.signal_delay: A signal waited {1} for its handler.
finding.signal_unhandled: A signal was still unhandled after {1}.
finding.signal_main_thread: Only the main thread can serve it, and {1} was {2}.
finding.signal_releases: Meanwhile the GIL was released {1}.
finding.race: "An update of {1} is lost: {2} read it on line {3}, {4} wrote it on line {5}, and then {2} overwrote that on line {6}."
finding.race_tasks: "An update of {1} is lost: a task read it on line {2}. While that task waited, the same thread wrote it on line {3}, and then the task overwrote that on line {4}."
finding.race_count: "This happened {1}."
finding.race_count_least: "This happened at least {1}."
finding.overwrite: "{1} read {2:,}, {3} stored {4:,}, and then {1} overwrote that with {5:,}."
finding.miscount: "{1} read a count of {2:,}, {3} stored {4:,}, and then {1} overwrote that with {5:,}."
finding.refcount_cancelled: The count of {1} is right only because its errors cancelled out
finding.refcount_freed: "{1} was freed while its true count was still {2:,}"
finding.refcount_leaks: "{1} will leak, with a count of {2:,} that should be {3:,}"
finding.refcount_low: "{1} will be freed too early, with a count of {2:,} that should be {3:,}"
finding.refcount_race: "{1}: threads raced on it {2}. The first time,"
finding.more_clauses: "{1}; and {2} more"
finding.deadlock: "Deadlock: {1}."
finding.stall: No thread can ever run again.
finding.stall_of: "No thread can ever run again: {1}."
finding.times: {1: once, 2: twice, other: "{1:,} times"}

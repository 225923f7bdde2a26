event.start: "{1} starts."
event.finish: "{1} has finished."
event.loop: "{1} finishes a turn of its loop."
event.signal_arrives: A signal arrives, and only the main thread, {1}, can handle it.
event.signal_handled: "{1} handles the signal, {2} after it arrived."
event.lost: The recording lost {1:,} events here.
event.request_free: "{1} asks for the GIL, which is free."
event.request_held: "{1} asks for the GIL, but {2} holds it."
event.drop_request: After waiting {3}, {1} asks {2} to drop the GIL.
event.timer_restarts: The timer of {1} runs out, but the GIL has changed hands since it was set, so it starts over.
event.timeout: "{1} has waited a whole interval, and its timer runs out."
event.retake: "{1} retakes the GIL {2} after releasing it, before {3} can take it."
event.take_back: "{1} takes the GIL back, as nobody else wants it."
event.take: "{1} takes the GIL."
event.hand_off_ahead: "The GIL passes from {2} to {1}, ahead of {3}, which has waited longer: {4}."
event.hand_off: The GIL passes from {2} to {1}, which waited {3}.
event.failed_wakeup: "{1} woke up, but {2} had already taken the GIL."
event.failed_wakeup_after: "{1} woke after {3}, but {2} had already taken the GIL."
event.release_for_signal: "{1} releases the GIL after a single tick, because a signal is waiting for the main thread."
event.release_at_tick: The ticker has run out, so {1} releases the GIL, and will at once ask for it back.
event.release_on_request: "{1} sees the drop request and releases the GIL, and may not ask again until another thread has the GIL."
event.release_for_io: "{1} releases the GIL to do I/O."
event.release_for_sleep: "{1} releases the GIL to sleep."
event.release_for_native: "{1} releases the GIL to run C code."
event.release_to_block: "{1} releases the GIL to wait for a lock, a queue or a thread."
event.release_last: "{1} releases the GIL for the last time."
event.release: "{1} releases the GIL after holding it for {2}."
event.wake: The wait of {1} is over, and now it needs a core.
event.wake_for_gil: "{2} wakes {1}, but that reserves nothing: {1} must reach a core and try for the GIL."
event.wake_by: "{2} wakes {1}."
event.on_core: "{1} gets core {2}, {3} after it became ready."
event.preempt_holder: The operating system takes core {2} from {1}, which still holds the GIL.
event.preempt: The operating system takes core {2} from {1}.
event.block_for_gil: "{1} goes to sleep until the GIL is released."
event.block: "{1} blocks, and leaves core {2}."
event.lock_handed_on: "{1} needs the lock {2}, which has been handed to another waiter."
event.lock_wait: "{1} needs the lock {2}, which {3} holds."
event.lock_acquire: "{1} takes the lock {2}."
event.lock_release: "{1} frees the lock {2}."
event.join_wait: "{1} starts to wait for {2} to end."
event.put: An item enters {1}, which now holds {2:,}.
event.get: "{1} takes an item from {2}, which leaves {3:,}."
event.job_due: A job of {1} is now due.
event.job_start: "{1} starts on a job that was due {2} ago."
event.job_finish: "{1} finishes a job, {2} after it was due."
event.load: "{1} reads {2}, which is {3:,}."
event.lost_update: "An update is lost: {1}"
event.store: "{1} stores {3:,} in {2}."
event.miscount: "A reference is miscounted: {1}"
event.refcount: "{1} moves the reference count of {2} from {3:,} to {4:,}."
event.free: "{1} frees {2}, because its count is zero; the true count is {3:,}."
event.collect_start: "{1} starts to collect generation {2} itself: there is no collector thread."
event.collect_end: The collection is over after {1}.
event.allocate_temporary: "{1} makes {2:,} objects, which their reference counts free at once."
event.allocate_cycles: "{1} drops {2:,} objects that refer to each other, so only the collector can free them."
event.allocate_kept: "{1} makes {2:,} objects, and keeps them."
event.instruction: "{1} executes {2}."
event.instruction_checks: "{1} executes {2}, after which a switch can happen."
event.instruction_no_check: "{1} executes {2}, after which no switch can happen."
event.ended_finished: The program has finished.
event.ended_schedule: The chosen schedule stops here.
event.ended_time_up: The run's time is up.
event.ended_by_signal: The signal's handler has ended the program.
event.ended_early: The trace ends here, though the program had not.
event.condition_wait: "{1} starts to wait in {2}."
event.lock_give_up: "{1} stops waiting for the lock {2}."
event.condition_over: "{1} has finished waiting in {2}."
event.print: "{1} prints {2:q}."

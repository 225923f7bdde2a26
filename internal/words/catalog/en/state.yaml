state.signal_waits: A signal has waited {1} for the main thread, but {2}.
state.stale_value: "{1} still believes that {2} is {3:,}, but it has since become {4:,}."
state.collecting: "{1} has been collecting garbage for {2}, and meanwhile no other thread of its interpreter runs Python."
state.collecting_stopped: "There is no GIL, but the collector needs the heap to stay unchanged: {1} has been collecting for {2}, and {3} has been stopped for {4}."
state.collecting_free_threaded: "{1} has been collecting garbage for {2}. There is no GIL, so it stops the other threads of its interpreter while it searches the heap."
state.holder_blocked: "{2} has blocked without releasing the GIL, so {1} cannot run either."
state.holder_preempted: "{2} has lost its core but not the GIL, so {1} cannot run either."
state.holder_in_native: "{1} has waited {3}, because {2} is in C code that keeps the GIL and looks at no request."
state.drop_requested: "{1} has asked {2} to drop the GIL, which it will do at its next check."
state.waiting: "{1} has waited {3} for the GIL, which {2} holds."
state.passed_over: "{1} has waited {3}, and the GIL has meanwhile gone to {2}: a waiter may ask for a drop only after a whole interval with no switch."
state.free_waiter_running: The GIL has been free for {1}, and {2} is on a core to try for it.
state.free_waiter_asleep: "The GIL has been free for {1}, but nobody hands it over: a waiter has to wake up and take it."
state.interval_over: The interval of {1} is up, but it can ask {2} to drop the GIL only once it is awake and on a core.
state.interval_left: "{1} must wait another {3} before it may ask {2} to drop the GIL."
state.repeats: That has happened {1} in this wait.
state.asleep_until_tick: "{1} sleeps until the ticker runs out and {2} releases the GIL."
state.on_core_without_gil: "{1} is on a core, but {2} holds the GIL, so it can run no Python."
state.woken_without_core: "{1} has been woken, but is not on a core yet, and {2} has the GIL again."
state.waiting_for_core: "{1} waits for a core, and {2} holds the GIL."
state.parallel_gils: "{1} threads run Python at once, each under a GIL of its own."
state.parallel_free: "{1} threads run Python at once: there is no GIL to wait for."
state.parallel_native: "{1} threads run C code at once, which needs no GIL."
state.not_competing: "{1}; it sleeps, and does not compete for the GIL."
state.alone: "{1} runs Python, and nobody else wants the GIL."
state.idle: No thread is running.
state.no_waiters: "{1}, and none of the other {2} threads is waiting for a GIL."
state.sentence: "{1}."
state.throttled: The CPU quota is used up, so {1} cannot run until the next period, in {2}.
state.throttled_holder: It keeps the GIL meanwhile.

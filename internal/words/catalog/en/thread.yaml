thread.absent: not running
thread.running_python: running Python
thread.holding_native: in C code, holding the GIL
thread.holding_off_core: off its core, holding the GIL
thread.native: in C code
thread.collecting: collecting garbage
thread.releasing: letting go of the GIL
thread.waiting_for_gil: waiting for the GIL
thread.waiting_for_core: waiting for a core
thread.io: waiting for I/O
thread.sleeping: asleep
thread.blocked: blocked
thread.waits_for_gil: "{1} waits for the GIL, which {2} holds"
thread.waits_for_thread: "{1} waits for {2} to end"
thread.waits_for_mutex: "{1} waits for the mutex {3}, which {2} holds"
thread.waits_for_lock: "{1} waits for the lock {3}, which {2} holds"
thread.is: "{1} is {2}"
thread.switching: "{1} is on a core, on its way into or out of a wait"
thread.is_off_core: "{1} is {2}, but off its core"
thread.paused: "{1} has been stopped for a collection"
thread.waits_for_item: "{1} waits for an item from {2}"
thread.waits_for_room: "{1} waits for room in {2}"
thread.waits_for_result: "{1} waits for a result from {2}"
thread.waits_for_message: "{1} waits for a message on {2}"
thread.on_line: "{1}, on line {2},"
thread.waits_in: "{1} waits in {2}"

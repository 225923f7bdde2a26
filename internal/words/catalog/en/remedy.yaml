remedy.at_line: "{1}: {2}"
remedy.batch: Send the tasks in batches
remedy.batch_how: Each task costs less than pickling it and sending it through a pipe. Give the pool a chunksize, so that a batch takes some milliseconds.
remedy.cheaper: Make this function faster
remedy.cheaper_how: Most of the time goes here. Use a better data structure, keep a result, or replace the loop by one call of a library such as NumPy.
remedy.shorter_call: Make this call faster, or split it
remedy.shorter_call_how: One operation keeps the GIL for up to {1}, and no switch interval can interrupt it. Give it less data at a time, or get the same result in a cheaper way.
remedy.gil_off: Keep the GIL off, which importing {1} turned on
remedy.gil_off_how: Get a build of {1} that declares Py_MOD_GIL_NOT_USED, or stop using it. Force the GIL off only if you know that {1} is safe in threads.
remedy.stop_polling: Wait for the result, and stop polling
remedy.stop_polling_how: The event loop ran {1:,} times without waiting, as it does for asyncio.sleep(0), and kept the GIL busy. Await a future that the other thread completes.
remedy.fewer_releases: Stop releasing the GIL for each row or item
remedy.fewer_releases_how: "These threads gave up the GIL {1:,} times, and must win it back each time. Do the work in fewer, larger calls: aggregate in the query, buffer the writes, or use larger arrays."
remedy.one_thread: Do the work of {1} in one thread
remedy.one_thread_how: Their calls are too short to overlap. One thread has nobody to hand the GIL to.
remedy.switch_interval: Set the switch interval to 1 ms
remedy.switch_interval_how: Call this once, at start-up. Each wait behind this code gets shorter, and the code itself a little slower.
remedy.free_threading: Run without the GIL
remedy.free_threading_how: This helps only if the threads share few objects, which a recording cannot show; otherwise it can be slower. An extension module that is not ready turns the GIL back on.
remedy.workers: Run more worker processes, with fewer threads in each
remedy.workers_how: The jobs are too short to send to another process one by one. Share them among processes where they come in, as gunicorn and uvicorn do with --workers.
remedy.workers_on_uvloop: Run more worker processes, on uvloop
remedy.needs_uvloop: uvicorn's workers need uvloop, so install it first. On asyncio's own loop, each of their answers may come 40 ms late.
remedy.process: Run {1} in processes, not threads
remedy.process_pool: Make {1} a pool of processes
remedy.offload: Send this work to a process pool
remedy.process_how: A process has its own GIL, but shares no objects. Arguments and results are copied with the GIL held, so keep them small.
remedy.or_interpreters: InterpreterPoolExecutor does the same in one process, if your extension modules support it.
remedy.or_workers: If the pool belongs to a server or a library, use its own setting for processes.
remedy.freeze: Keep long-lived objects out of collections
remedy.freeze_how: A collection takes up to {1}, because it visits every object. Call this once, when the large data has been loaded.
remedy.collector_off: Turn the collector off while the data is built
remedy.collector_off_how: The heap keeps growing, and the collections free next to nothing. Turn the collector off before this code. After it, freeze what was built and turn it on again.
remedy.log_queue: Write the log from one thread
remedy.log_queue_how: The threads queue at the lock of a logging handler while it writes. Log through a QueueHandler, and give the slow handler to a QueueListener. Or log less.
remedy.own_client: Give each thread its own connection or client
remedy.own_client_how: The threads share one object of a library, which lets in one at a time, in {1} ({2}). Make one for each thread, or use the library's pool.
remedy.unlocked_client: Make this call outside the lock
remedy.unlocked_client_how: The lock is held while a library waits for an answer, in {1} ({2}). If the threads share one connection, first make one for each thread, or use the library's pool, because a connection serves one call at a time.
remedy.log_writers: Write several log records at a time
remedy.log_writers_how: The logging handler is busy all the time, so a queue with one reader would only grow. Log through a QueueHandler. If the handler waits for a server, start {1:,} QueueListeners on that queue, each with a handler of its own; records may then change order. If it writes a file, write and flush many records at once. Or log less.
remedy.ask_less: Give this call less to do
remedy.ask_less_how: The time goes in compiled code, which already runs without the GIL. Give it smaller input, keep results that repeat, or choose a cheaper method where that is good enough. Never weaken a password hash.
remedy.no_collect: Remove this call of gc.collect()
remedy.no_collect_how: The program asks for these collections itself, and each visits every object, for up to {1}. Python frees most objects at once, and collects the rest without being asked.
remedy.copy_reads: Try a copy, for each thread, of the objects that this code reads
remedy.copy_reads_how: The trace cannot show whether the threads read the same objects. If they do, the reference counts move between the cores. Let each thread build or copy its own. If they share none, this gains nothing.
remedy.twice_the_workers: Run twice as many worker processes
remedy.less_data: Give the library less data at a time
remedy.less_data_how: The time goes in {1}, which none of your functions called, as when a framework encodes an answer. Return less at a time, or return it already encoded.
remedy.unbounded: Let this queue grow
remedy.unbounded_how: The threads wait for room in a queue, and no thread is left to read it. If workers put into their own queue, give it no maxsize. Otherwise find out why its reader stopped.
remedy.collect_less: Collect less often
remedy.collect_less_how: Remove any call of gc.collect(), and raise the threshold. Garbage with cycles then stays longer, so break the cycles where you can.
remedy.own_cores: Give the program cores of its own
remedy.own_cores_how: Other programs kept the cores busy. Stop them, or move this one.
remedy.more_cores: Run on more cores
remedy.more_cores_how: The cores are the limit, so more threads or processes on the same cores cannot help.
remedy.quota: Raise the CPU quota
remedy.quota_how: Once the quota is used up, every thread is stopped until the next period. In Kubernetes it is resources.limits.cpu.
remedy.connections: Allow more connections or permits
remedy.connections_how: The threads queue at a pool or a semaphore. Raise its size towards their number, {1:,}. More threads would only make the queue longer.
remedy.shorter_lock: Hold the lock for less time
remedy.shorter_lock_how: Do I/O and computing before the lock is taken or after it is given back, or use a lock for each key. If the lock guards a connection, give each thread its own. More threads would only make the queue longer.
remedy.more_workers: Run more workers
remedy.thread_count: Run {1:,} of {2}, not {3:,}
remedy.more_threads_how: Tasks wait for a free thread, while the threads are in calls that need no GIL. Go on doubling for as long as it helps.
remedy.off_loop: Move this call off the event loop
remedy.off_loop_how: No other task can run until it returns. Give it to a thread, or use a library that works with the loop.
remedy.off_loop_work: Move this work off the event loop, to a process pool
remedy.off_loop_work_how: No other task can run until it ends. It computes in Python, so in a thread it would still keep the GIL from the loop.
remedy.private_copy: Give each thread its own copy of this object
remedy.private_copy_how: The threads take turns at the object's lock. Let each fill its own, and merge them at the end.
remedy.release_first: Release the GIL before waiting for the mutex
remedy.release_first_how: C code waits here with the GIL held, and the thread that could end the wait needs the GIL.
remedy.lock_order: Break the circle of waits
remedy.lock_order_how: Take locks in the same order in every thread, and never wait for a task or a queue while holding what it needs.
remedy.rate: "Predicted for {1}: {2} jobs a second, against {3} recorded."
remedy.work: "Predicted for {1}: {2} times the work that was recorded."
remedy.if_little_copied: This assumes that little is copied.
remedy.if_calls_keep_up: This assumes that the calls take no longer when more run at once.
remedy.if_work_waits: This assumes that enough tasks wait, and that the calls take no longer.
remedy.at_stake: This cause took {2} of the jobs' time in {1}. The gain is not predicted.
remedy.no_number: The gain is not predicted.
remedy.no_thread: there is no such thread
remedy.no_thread_called: "{1} as {2:.80q}; the choices are {3}"
remedy.keep_hash: By its name, this code hashes passwords. That is slow on purpose, so keep its cost. Hash once at login, and check a session token after that.
remedy.fewer_threads_how: These threads hardly rest, and outnumber the cores, so {1} waits for its turn behind them. One for each core still keeps every core busy.
remedy.handler_in: "{1} in {2}"

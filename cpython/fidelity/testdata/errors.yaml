calibration/2 spawned processes/3.13/wall_s: 0
calibration/3,000 tasks/3.9/wall_s: 0
calibration/3,000 tasks/3.13/wall_s: 0
calibration/3,000 tasks/3.14t/wall_s: 0
calibration/5,000 awaits/3.9/wall_s: 0
calibration/5,000 awaits/3.13/wall_s: 0
calibration/5,000 awaits/3.14t/wall_s: 0
calibration/5,000 messages between processes/2.7/wall_s: 0
calibration/5,000 messages between processes/3.9/wall_s: 0
calibration/5,000 messages between processes/3.13/wall_s: 0
calibration/5,000 messages between processes/3.14t/wall_s: 0
calibration/8,000 puts and gets/2.7/wall_s: 0
calibration/8,000 puts and gets/3.9/wall_s: 0
calibration/8,000 puts and gets/3.13/wall_s: 0
calibration/8,000 puts and gets/3.14t/wall_s: 0
calibration/24 threads that sleep and compute/2.7/turns_per_s: 6
calibration/24 threads that sleep and compute/3.13/turns_per_s: 2
calibration/30 sleeping processes/2.7/us_per_worker: 0
calibration/30 sleeping processes/3.9/us_per_worker: 0
calibration/30 sleeping processes/3.13/us_per_worker: 0
calibration/30 sleeping processes/3.14t/us_per_worker: 0
calibration/100,000 free locks/2.7/wall_s: 0
calibration/100,000 free locks/3.9/wall_s: 0
calibration/100,000 free locks/3.13/wall_s: 1
calibration/100,000 free locks/3.14t/wall_s: 0
calibration/200 sleeping threads/2.7/cores_busy: 0
calibration/200 sleeping threads/2.7/us_per_worker: 0
calibration/200 sleeping threads/3.9/cores_busy: 0
calibration/200 sleeping threads/3.9/us_per_worker: 0
calibration/200 sleeping threads/3.13/cores_busy: 0
calibration/200 sleeping threads/3.13/us_per_worker: 0
calibration/200 sleeping threads/3.14t/cores_busy: 0
calibration/200 sleeping threads/3.14t/us_per_worker: 0
calibration/200,000 cycles/2.7/wall_s: 0
calibration/200,000 cycles/3.9/wall_s: 0
calibration/200,000 cycles/3.13/wall_s: 1
calibration/200,000 cycles/3.14t/wall_s: 0
calibration/400,000 objects kept/2.7/wall_s: 1
calibration/400,000 objects kept/3.9/wall_s: 1
calibration/400,000 objects kept/3.13/wall_s: 0
calibration/400,000 objects kept/3.14t/wall_s: 0
calibration/a byte to oneself/3.13/turns_per_s: 2
calibration/a process from a fork server/3.13/wall_s: 0
calibration/a subinterpreter/3.13/wall_s: 19
calibration/a subinterpreter/3.14t/wall_s: 0
calibration/a subinterpreter/3.14/wall_s: 15
calibration/countdown, 1 thread/2.7/ns_per_iteration: 2
calibration/countdown, 1 thread/3.9/ns_per_iteration: 0
calibration/countdown, 1 thread/3.13/ns_per_iteration: 0
calibration/countdown, 1 thread/3.14t/ns_per_iteration: 0
calibration/countdown, 2 threads, 1,000 ticks/2.7/cores_busy: 6
calibration/countdown, 2 threads, 1,000 ticks/2.7/vs_sequential: 10
calibration/countdown, 2 threads/2.7/cores_busy: 3
calibration/countdown, 2 threads/2.7/vs_sequential: 1
calibration/countdown, 4 threads/2.7/vs_sequential: 0
calibration/countdown, a check at every tick/2.7/wall_s: 1
calibration/echo alone, 1 core/3.9/turns_per_s: 1
calibration/echo alone, 1 core/3.13/turns_per_s: 7
calibration/echo alone/3.9/turns_per_s: 1
calibration/echo alone/3.13/cores_busy: 21
calibration/echo alone/3.13/turns_per_s: 1
calibration/echo, 1 CPU thread, 100 µs interval/3.9/turns_per_s: 11
calibration/echo, 1 CPU thread, 100 µs interval/3.13/turns_per_s: 2
calibration/echo, 1 CPU thread/2.7/turns_per_s: 0
calibration/echo, 1 CPU thread/3.13/turns_per_s: 31
calibration/sleeper beside brief releases of the GIL/3.13/turns_per_s: 18
calibration/sleeper, 3 CPU threads, 1 ms interval/3.13/turns_per_s: 2
calibration/timer alone, every 10 ms/3.13/cores_busy: 5
calibration/timer alone, every 10 ms/3.13/latency_p50_ms: 8
calibration/timer alone/3.13/cores_busy: 5
calibration/timer alone/3.13/latency_p50_ms: 1
calibration/timer, 1 CPU thread, 1 core/2.7/latency_p50_ms: 6
calibration/timer, 1 CPU thread, 1 core/3.14t/latency_p50_ms: 2
calibration/timer, 1 CPU thread/2.7/latency_p50_ms: 0
calibration/unlocked counter, 2 threads/3.14t/wall_s: 1
held out, shipped/2 preforked workers of 3 threads each, overloaded/2.7/turns_per_s: 4
held out, shipped/2 preforked workers of 3 threads each, overloaded/3.9/turns_per_s: 0
held out, shipped/2 preforked workers of 3 threads each, overloaded/3.14/turns_per_s: 3
held out, shipped/4 threads hand small jobs to a pool of 2 processes/2.7/turns_per_s: 0
held out, shipped/4 threads hand small jobs to a pool of 2 processes/3.13/turns_per_s: 3
held out, shipped/6 busy workers log twice a job through one file handler/2.7/turns_per_s: 2
held out, shipped/6 busy workers log twice a job through one file handler/3.11/turns_per_s: 17
held out, shipped/6 busy workers log twice a job through one file handler/3.14/turns_per_s: 8
held out, shipped/a 60 Hz interface while a thread imports JSON files/3.9/latency_p50_ms: 1
held out, shipped/a 60 Hz interface while a thread imports JSON files/3.14t/latency_p50_ms: 6
held out, shipped/a 60 Hz interface while a thread imports JSON files/3.14/latency_p50_ms: 1
held out, shipped/a 200 Hz sensor loop on one core, beside an analysis process/2.7/latency_p50_ms: 0
held out, shipped/a 200 Hz sensor loop on one core, beside an analysis process/3.11/latency_p50_ms: 5
held out, shipped/a client and a server thread talk over a socket, beside a metrics thread/2.7/turns_per_s: 9
held out, shipped/a client and a server thread talk over a socket, beside a metrics thread/3.13/turns_per_s: 9
held out, shipped/a crawler whose 12 threads build cyclic trees and keep some records/3.11/turns_per_s: 16
held out, shipped/a crawler whose 12 threads build cyclic trees and keep some records/3.14t/turns_per_s: 14
held out, shipped/a crawler whose 12 threads build cyclic trees and keep some records/3.14/turns_per_s: 16
held out, shipped/a pipeline that reads, decompresses, parses and inserts/2.7/turns_per_s: 0
held out, shipped/a pipeline that reads, decompresses, parses and inserts/3.13/turns_per_s: 4
held out, shipped/a pipeline that reads, decompresses, parses and inserts/3.14t/turns_per_s: 2
held out, shipped/a training loop fed by 2 loader threads/3.9/turns_per_s: 20
held out, shipped/a training loop fed by 2 loader threads/3.13/turns_per_s: 19
held out, shipped/a training loop fed by 2 loader threads/3.14t/turns_per_s: 2
held out, shipped/a web service with a cache, whose misses share one database connection/2.7/latency_p50_ms: 0
held out, shipped/a web service with a cache, whose misses share one database connection/3.11/latency_p50_ms: 31
held out, shipped/a web service with a cache, whose misses share one database connection/3.14t/latency_p50_ms: 7
held out, shipped/an async API that hands its queries to a pool of 4 threads/3.9/turns_per_s: 13
held out, shipped/an async API that hands its queries to a pool of 4 threads/3.13/turns_per_s: 4
held out, shipped/an async API that hands its queries to a pool of 4 threads/3.14t/turns_per_s: 3
held out, shipped/an async consumer of 40 feeds that checks signatures in C, beside a report thread/3.9/turns_per_s: 3
held out, shipped/an async consumer of 40 feeds that checks signatures in C, beside a report thread/3.14/turns_per_s: 1
held out, shipped/an async gateway on one core, with a blocking call in 1 request of 20/3.11/latency_p50_ms: 6
held out, shipped/an async gateway on one core, with a blocking call in 1 request of 20/3.14/latency_p50_ms: 0
held out, shipped/requests on one core, with a log queue and a thread that ships it/2.7/turns_per_s: 8
held out, shipped/requests on one core, with a log queue and a thread that ships it/3.13/turns_per_s: 4
held out/2 preforked workers of 3 threads each, overloaded/2.7/turns_per_s: 4
held out/2 preforked workers of 3 threads each, overloaded/3.9/turns_per_s: 0
held out/2 preforked workers of 3 threads each, overloaded/3.14/turns_per_s: 3
held out/4 threads hand small jobs to a pool of 2 processes/2.7/turns_per_s: 0
held out/4 threads hand small jobs to a pool of 2 processes/3.13/turns_per_s: 4
held out/6 busy workers log twice a job through one file handler/2.7/turns_per_s: 1
held out/6 busy workers log twice a job through one file handler/3.11/turns_per_s: 20
held out/6 busy workers log twice a job through one file handler/3.14/turns_per_s: 5
held out/a 60 Hz interface while a thread imports JSON files/3.9/latency_p50_ms: 7
held out/a 60 Hz interface while a thread imports JSON files/3.14t/latency_p50_ms: 5
held out/a 60 Hz interface while a thread imports JSON files/3.14/latency_p50_ms: 5
held out/a 200 Hz sensor loop on one core, beside an analysis process/2.7/latency_p50_ms: 0
held out/a 200 Hz sensor loop on one core, beside an analysis process/3.11/latency_p50_ms: 9
held out/a client and a server thread talk over a socket, beside a metrics thread/2.7/turns_per_s: 3
held out/a client and a server thread talk over a socket, beside a metrics thread/3.13/turns_per_s: 16
held out/a crawler whose 12 threads build cyclic trees and keep some records/3.11/turns_per_s: 0
held out/a crawler whose 12 threads build cyclic trees and keep some records/3.14t/turns_per_s: 1
held out/a crawler whose 12 threads build cyclic trees and keep some records/3.14/turns_per_s: 0
held out/a pipeline that reads, decompresses, parses and inserts/2.7/turns_per_s: 3
held out/a pipeline that reads, decompresses, parses and inserts/3.13/turns_per_s: 6
held out/a pipeline that reads, decompresses, parses and inserts/3.14t/turns_per_s: 3
held out/a training loop fed by 2 loader threads/3.9/turns_per_s: 17
held out/a training loop fed by 2 loader threads/3.13/turns_per_s: 16
held out/a training loop fed by 2 loader threads/3.14t/turns_per_s: 2
held out/a web service with a cache, whose misses share one database connection/2.7/latency_p50_ms: 0
held out/a web service with a cache, whose misses share one database connection/3.11/latency_p50_ms: 42
held out/a web service with a cache, whose misses share one database connection/3.14t/latency_p50_ms: 7
held out/an async API that hands its queries to a pool of 4 threads/3.9/turns_per_s: 10
held out/an async API that hands its queries to a pool of 4 threads/3.13/turns_per_s: 2
held out/an async API that hands its queries to a pool of 4 threads/3.14t/turns_per_s: 4
held out/an async consumer of 40 feeds that checks signatures in C, beside a report thread/3.9/turns_per_s: 3
held out/an async consumer of 40 feeds that checks signatures in C, beside a report thread/3.14/turns_per_s: 1
held out/an async gateway on one core, with a blocking call in 1 request of 20/3.11/latency_p50_ms: 6
held out/an async gateway on one core, with a blocking call in 1 request of 20/3.14/latency_p50_ms: 0
held out/requests on one core, with a log queue and a thread that ships it/2.7/turns_per_s: 6
held out/requests on one core, with a log queue and a thread that ships it/3.13/turns_per_s: 2
lessons/asyncio/3.13/cores_busy: 10
lessons/asyncio/3.13/wall_s: 0
lessons/convoy, on 2 cores/3.13/cores_busy: 0
lessons/convoy, on 2 cores/3.13/turns_per_s: 11
lessons/countdown/3.13/cores_busy: 0
lessons/countdown/3.13/wall_s: 3
lessons/cpu-processes, on 2 cores/3.13/cores_busy: 5
lessons/cpu-processes, on 2 cores/3.13/wall_s: 9
lessons/ctrl-c/2.7/cores_busy: 3
lessons/ctrl-c/2.7/wall_s: 0
lessons/ctypes-callback/3.13/cores_busy: 0
lessons/ctypes-callback/3.13/wall_s: 0
lessons/ctypes/3.13/cores_busy: 1
lessons/ctypes/3.13/wall_s: 1
lessons/dead-loop/3.13/cores_busy: 0
lessons/free-threading, on 2 cores/3.14t/cores_busy: 2
lessons/free-threading, on 2 cores/3.14t/wall_s: 0
lessons/garbage-collection/3.13/cores_busy: 0
lessons/garbage-collection/3.13/wall_s: 8
lessons/gil-and-lock/3.13/cores_busy: 2
lessons/gil-and-lock/3.13/wall_s: 0
lessons/io-threads/3.13/cores_busy: 0
lessons/io-threads/3.13/wall_s: 1
lessons/long-call, on 2 cores/3.13/cores_busy: 2
lessons/long-call, on 2 cores/3.13/latency_p50_ms: 6
lessons/lost-update/3.9/cores_busy: 3
lessons/lost-update/3.9/wall_s: 9
lessons/priority-inversion, on Linux/2.7/cores_busy: 2
lessons/priority-inversion, on Linux/2.7/turns_per_s: 0
lessons/starvation/3.13/cores_busy: 1
lessons/starvation/3.13/turns_per_s: 0
lessons/subinterpreters, on 2 cores/3.14/cores_busy: 1
lessons/subinterpreters, on 2 cores/3.14/wall_s: 7
lessons/thrashing/2.7/cores_busy: 0
lessons/thrashing/2.7/wall_s: 0
lessons/timed-gil/3.13/cores_busy: 0
studied/0.2 ms C calls without the GIL beside a CPU thread/3.9/turns_per_s: 1
studied/0.2 ms C calls without the GIL beside a CPU thread/3.13/turns_per_s: 1
studied/1,000 requests a second into an event loop with I/O/3.13/latency_p50_ms: 1
studied/2 threads count under a lock/2.7/wall_s: 33
studied/2 threads count under a lock/3.13/wall_s: 17
studied/2 threads count under a lock/3.14t/wall_s: 0
studied/2 threads keep 200,000 objects each/3.13/wall_s: 19
studied/2 threads keep 200,000 objects each/3.14t/wall_s: 16
studied/2 threads of I/O beside a CPU process/2.7/turns_per_s: 0
studied/2 threads of I/O beside a CPU process/3.13/turns_per_s: 0
studied/2 threads pass an item back and forth/2.7/turns_per_s: 0
studied/2 threads pass an item back and forth/3.13/turns_per_s: 5
studied/2 threads pass an item back and forth/3.14t/turns_per_s: 2
studied/2 threads submit 0.1 ms jobs to a pool of 2/3.13/turns_per_s: 4
studied/2 threads submit 0.1 ms jobs to a pool of 2/3.14t/turns_per_s: 36
studied/2 threads, 1 ms of C without the GIL and 0.4 ms of Python/2.7/turns_per_s: 6
studied/2 threads, 1 ms of C without the GIL and 0.4 ms of Python/3.9/turns_per_s: 2
studied/2 threads, 1 ms of C without the GIL and 0.4 ms of Python/3.13/turns_per_s: 1
studied/3 ms sleeps beside a CPU thread, 2 ms interval/2.7/turns_per_s: 0
studied/3 ms sleeps beside a CPU thread, 2 ms interval/3.9/turns_per_s: 0
studied/3 ms sleeps beside a CPU thread, 2 ms interval/3.13/turns_per_s: 0
studied/4 threads hold a lock across I/O/2.7/turns_per_s: 2
studied/4 threads hold a lock across I/O/3.13/turns_per_s: 0
studied/4 threads hold a lock across I/O/3.14t/turns_per_s: 0
studied/4 threads, 2 ms of I/O and 0.3 ms of Python/2.7/turns_per_s: 10
studied/4 threads, 2 ms of I/O and 0.3 ms of Python/3.9/turns_per_s: 1
studied/4 threads, 2 ms of I/O and 0.3 ms of Python/3.13/turns_per_s: 0
studied/4 threads, 2 ms of I/O and 0.3 ms of Python/3.14t/turns_per_s: 0
studied/8 threads, 1 ms of sleep and 1 ms of Python/2.7/turns_per_s: 6
studied/8 threads, 1 ms of sleep and 1 ms of Python/3.13/turns_per_s: 0
studied/8 threads, 1 ms of sleep and 1 ms of Python/3.14t/turns_per_s: 2
studied/32 threads, 1 ms of I/O and 50 µs of Python/2.7/turns_per_s: 9
studied/32 threads, 1 ms of I/O and 50 µs of Python/3.13/turns_per_s: 2
studied/200 requests a second into an event loop/3.9/latency_p50_ms: 4
studied/200 requests a second into an event loop/3.13/latency_p50_ms: 2
studied/300 requests a second into a pool of 4/2.7/latency_p50_ms: 25
studied/300 requests a second into a pool of 4/3.9/latency_p50_ms: 3
studied/300 requests a second into a pool of 4/3.13/latency_p50_ms: 0
studied/C code that calls back into Python, 2 threads/2.7/turns_per_s: 0
studied/C code that calls back into Python, 2 threads/3.13/turns_per_s: 2
studied/I/O beside a CPU thread on one core, 1 ms interval/2.7/turns_per_s: 4
studied/I/O beside a CPU thread on one core, 1 ms interval/3.9/turns_per_s: 2
studied/I/O beside a CPU thread on one core, 1 ms interval/3.13/turns_per_s: 2
studied/I/O beside a CPU thread on one core, 1 ms interval/3.14t/turns_per_s: 7
studied/a 10 ms timer beside 8 ms bursts of Python/3.9/latency_p50_ms: 0
studied/a 10 ms timer beside 8 ms bursts of Python/3.13/latency_p50_ms: 7
studied/a producer and 2 consumers on a bounded queue/2.7/turns_per_s: 0
studied/a producer and 2 consumers on a bounded queue/3.9/turns_per_s: 1
studied/a producer and 2 consumers on a bounded queue/3.13/turns_per_s: 1
studied/heartbeat beside 20 ms C calls/3.9/latency_p50_ms: 3
studied/heartbeat beside 20 ms C calls/3.13/latency_p50_ms: 0
studied/three I/O calls a turn beside a CPU thread, 0.5 ms interval/3.9/turns_per_s: 0
studied/three I/O calls a turn beside a CPU thread, 0.5 ms interval/3.13/turns_per_s: 0

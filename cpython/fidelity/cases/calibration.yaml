# What `gilscope calibrate` measures, on each of these versions that is installed.
# Only single operations, countdowns, timers and echoes are here.
#
# A figure that pins a cost gives it away, once the costs above it are known.

- name: countdown, 1 thread
  workload: countdown
  edits: [threads.worker.count=1, "threads.worker.steps=[countdown: 3000000]"]
  figure: ns_per_iteration
  pins: countdown
  versions: &all ["2.7", "3.9", "3.13", 3.14t]
- name: countdown, a check at every tick
  experiment: {check_interval: 1, threads: [steps: [countdown: 100000]]}
  figure: wall_s
  pins: uncontended_gil
  versions: ["2.7"]
- name: 100,000 free locks
  experiment: {threads: [steps: [{repeat: 100000, steps: [lock: free]}]]}
  figure: wall_s
  pins: lock
  versions: *all
- name: 8,000 puts and gets
  experiment: {threads: [steps: [{repeat: 8000, steps: [put: own, get: own]}]]}
  figure: wall_s
  pins: queue
  versions: *all
- name: 5,000 messages between processes
  experiment:
    threads:
      - steps: [{repeat: 5000, steps: [put: across]}]
      - {process: true, steps: [{repeat: 5000, steps: [get: across]}]}
    start_method: fork
  figure: wall_s
  pins: message
  versions: *all
- name: 400,000 objects kept
  experiment: {threads: [steps: [{allocate: 400000, fate: kept}]]}
  figure: wall_s
  pins: examine
  versions: *all
- name: 200,000 cycles
  experiment: {threads: [steps: [{allocate: 200000, fate: cycle}]]}
  figure: wall_s
  pins: free
  versions: *all
- name: 3,000 tasks
  experiment: {threads: [steps: [{tasks: 3000, steps: [countdown: 1]}]]}
  figure: wall_s
  pins: task
  versions: &async ["3.9", "3.13", 3.14t]
- name: 5,000 awaits
  experiment: {threads: [steps: [{tasks: 200, steps: [{repeat: 25, steps: [sleep: 10us]}]}]]}
  figure: wall_s
  pins: await
  versions: *async
- name: unlocked counter, 2 threads
  experiment: {threads: [{count: 2, steps: [{repeat: 100000, steps: [increment: total]}]}]}
  figure: wall_s
  pins: cache_miss
  versions: [3.14t]
- name: 200 sleeping threads
  workload: sleepers
  edits: &threads [threads.worker.count=200, "threads.worker.steps=[sleep: 40ms]"]
  figure: us_per_worker
  pins: thread_start
  versions: *all
- name: 200 sleeping threads
  workload: sleepers
  edits: *threads
  figure: cores_busy
  pins: thread_exit
  versions: *all
- name: 30 sleeping processes
  workload: sleepers
  edits: [start_method=fork, threads.worker.count=30, threads.worker.process=true, "threads.worker.steps=[sleep: 30ms]"]
  figure: us_per_worker
  pins: process_start
  versions: *all
- name: a process from a fork server
  workload: child
  edits: [start_method=forkserver, threads.child.process=true]
  figure: wall_s
  pins: forkserver_start
  versions: ["3.13"]
- name: 2 spawned processes
  workload: child
  edits: [start_method=spawn, threads.child.process=true, threads.child.count=2]
  figure: wall_s
  pins: spawn_start
  versions: ["3.13"]
- name: a subinterpreter
  workload: child
  edits: [threads.child.interpreter=true]
  figure: wall_s
  pins: interpreter
  versions: ["3.13", "3.14", 3.14t]
- name: sleeper, 3 CPU threads, 1 ms interval
  workload: sleeper
  # A sleep of one length would fall into step with the switches.
  edits: [switch_interval=1ms, threads.hog.count=3, "threads.sleeper.steps[0].steps=[sleep: uniform 0ms 2ms]"]
  figure: turns_per_s
  pins: drop_reaction
  versions: ["3.13"]

# The kernel's costs are searched for, all together.

- name: countdown, 2 threads
  workload: countdown
  edits: &two ["threads.worker.steps=[countdown: 1000000]"]
  figure: vs_sequential
  versions: ["2.7"]
- name: countdown, 2 threads
  workload: countdown
  edits: *two
  figure: cores_busy
  versions: ["2.7"]
- name: countdown, 2 threads, 1,000 ticks
  workload: countdown
  edits: &seldom [check_interval=1000, "threads.worker.steps=[countdown: 1000000]"]
  figure: vs_sequential
  versions: ["2.7"]
- name: countdown, 2 threads, 1,000 ticks
  workload: countdown
  edits: *seldom
  figure: cores_busy
  versions: ["2.7"]
- name: countdown, 4 threads
  workload: countdown
  edits: [threads.worker.count=4, "threads.worker.steps=[countdown: 500000]"]
  figure: vs_sequential
  versions: ["2.7"]
- name: timer alone
  workload: timer
  edits: &alone [duration=100ms, threads.hog=]
  figure: latency_p50_ms
  versions: ["3.13"]
- name: timer alone
  workload: timer
  edits: *alone
  figure: cores_busy
  versions: ["3.13"]
- name: timer alone, every 10 ms
  workload: timer
  edits: &slow [duration=300ms, threads.hog=, "threads.timer.steps[0].every=10ms"]
  figure: latency_p50_ms
  versions: ["3.13"]
- name: timer alone, every 10 ms
  workload: timer
  edits: *slow
  figure: cores_busy
  versions: ["3.13"]
- name: timer, 1 CPU thread, 1 core
  workload: timer
  edits: [duration=100ms, cores=1]
  figure: latency_p50_ms
  versions: ["2.7", 3.14t]
- name: timer, 1 CPU thread
  workload: timer
  edits: [duration=100ms]
  figure: latency_p50_ms
  versions: ["2.7"]
- name: 24 threads that sleep and compute
  workload: sleeper
  edits: [duration=150ms, threads.hog=, threads.sleeper.count=24, "threads.sleeper.steps[0].steps[1]={python: 80us}"]
  figure: turns_per_s
  versions: ["2.7", "3.13"]
- name: a byte to oneself
  experiment: {duration: 30ms, threads: [steps: [{repeat: forever, steps: [send: own, recv: own]}]]}
  figure: turns_per_s
  versions: ["3.13"]
- name: echo alone
  workload: echo
  edits: &echo [duration=200ms, threads.hog=]
  figure: turns_per_s
  versions: ["3.9", "3.13"]
- name: echo alone
  workload: echo
  edits: *echo
  figure: cores_busy
  versions: ["3.13"]
- name: echo alone, 1 core
  workload: echo
  edits: [duration=60ms, threads.hog=, cores=1]
  figure: turns_per_s
  versions: ["3.9", "3.13"]
- name: echo, 1 CPU thread
  workload: echo
  edits: [duration=300ms]
  figure: turns_per_s
  versions: ["2.7", "3.13"]
- name: echo, 1 CPU thread, 100 µs interval
  workload: echo
  edits: [duration=200ms, switch_interval=100us]
  figure: turns_per_s
  versions: ["3.9", "3.13"]
- name: sleeper beside brief releases of the GIL
  experiment:
    duration: 200ms
    threads:
      - steps: [{repeat: forever, steps: [{native: uniform 0us 40us, gil: releases}, python: 300us]}]
      - steps: [{repeat: forever, steps: [sleep: 10us]}]
  figure: turns_per_s
  versions: ["3.13"]

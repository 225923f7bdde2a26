# Published figures from two different Macs. The 2.7 rows are David Beazley's, from
# "Understanding the Python GIL" (2010), on a quad-core Mac Pro. The 3.9 rows are
# from "Python behind the scenes #13" (tenthousandmeters), on a MacBook Pro with
# two hyper-threaded cores. Ratios are to the same source's one-thread time.

- name: countdown, 1 thread
  workload: countdown
  edits: [cores=4, threads.worker.count=1]
  figure: ns_per_iteration
  pins: countdown
  real: {"2.7": 78, "3.9": 66.9}
- name: countdown, 2 threads
  workload: countdown
  edits: [cores=4]
  figure: vs_sequential
  real: {"2.7": 1.974}
- name: countdown, 4 threads
  workload: countdown
  edits: [cores=4, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"2.7": 2.013}
- name: countdown, 2 threads, 1 core
  workload: countdown
  edits: [cores=1]
  figure: vs_sequential
  real: {"2.7": 1.449}
- name: countdown, 4 threads, 1 core
  workload: countdown
  edits: [cores=1, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"2.7": 1.487}
- name: echo, 1 CPU thread, 10 ms interval
  workload: echo
  edits: [cores=4, switch_interval=10ms, threads.hog.count=1, duration=3s]
  figure: turns_per_s
  real: {"3.9": 50}
- name: echo, 2 CPU threads, 10 ms interval
  workload: echo
  edits: [cores=4, switch_interval=10ms, threads.hog.count=2, duration=3s]
  figure: turns_per_s
  real: {"3.9": 30}
- name: echo, 4 CPU threads, 10 ms interval
  workload: echo
  edits: [cores=4, switch_interval=10ms, threads.hog.count=4, duration=3s]
  figure: turns_per_s
  real: {"3.9": 15}
- name: countdown, 2 threads, 10 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=10ms]
  figure: vs_sequential
  real: {"3.9": 0.998}
- name: countdown, 4 threads, 10 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=10ms, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 1.08}
- name: countdown, 8 threads, 10 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=10ms, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 1.014}
- name: echo, 1 CPU thread, 5 ms interval
  workload: echo
  edits: [cores=4, switch_interval=5ms, threads.hog.count=1, duration=3s]
  figure: turns_per_s
  real: {"3.9": 100}
- name: echo, 2 CPU threads, 5 ms interval
  workload: echo
  edits: [cores=4, switch_interval=5ms, threads.hog.count=2, duration=3s]
  figure: turns_per_s
  real: {"3.9": 50}
- name: echo, 4 CPU threads, 5 ms interval
  workload: echo
  edits: [cores=4, switch_interval=5ms, threads.hog.count=4, duration=3s]
  figure: turns_per_s
  real: {"3.9": 30}
- name: countdown, 2 threads, 5 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=5ms]
  figure: vs_sequential
  real: {"3.9": 1.008}
- name: countdown, 4 threads, 5 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=5ms, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 1.103}
- name: countdown, 8 threads, 5 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=5ms, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 1.101}
- name: echo, 1 CPU thread, 1 ms interval
  workload: echo
  edits: [cores=4, switch_interval=1ms, threads.hog.count=1, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 500}
- name: echo, 2 CPU threads, 1 ms interval
  workload: echo
  edits: [cores=4, switch_interval=1ms, threads.hog.count=2, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 280}
- name: echo, 4 CPU threads, 1 ms interval
  workload: echo
  edits: [cores=4, switch_interval=1ms, threads.hog.count=4, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 200}
- name: countdown, 2 threads, 1 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=1ms]
  figure: vs_sequential
  real: {"3.9": 1.048}
- name: countdown, 4 threads, 1 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=1ms, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 1.077}
- name: countdown, 8 threads, 1 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=1ms, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 1.014}
- name: echo, 1 CPU thread, 100 µs interval
  workload: echo
  edits: [cores=4, switch_interval=100us, threads.hog.count=1, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 3200}
- name: echo, 2 CPU threads, 100 µs interval
  workload: echo
  edits: [cores=4, switch_interval=100us, threads.hog.count=2, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 1700}
- name: echo, 4 CPU threads, 100 µs interval
  workload: echo
  edits: [cores=4, switch_interval=100us, threads.hog.count=4, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 1000}
- name: countdown, 2 threads, 100 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=100us]
  figure: vs_sequential
  real: {"3.9": 1.359}
- name: countdown, 4 threads, 100 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=100us, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 1.383}
- name: countdown, 8 threads, 100 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=100us, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 1.453}

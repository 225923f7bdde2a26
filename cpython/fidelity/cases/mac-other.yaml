# Other figures that the authors named in mac-2009.yaml published. Nothing is fitted to them.

- name: countdown, 2 threads (2009, dual-core MacBook)
  workload: countdown
  figure: vs_sequential
  real: {"2.7": 1.85}
- name: countdown, 2 threads, 1 core (2009, dual-core MacBook)
  workload: countdown
  edits: [cores=1]
  figure: vs_sequential
  real: {"2.7": 1.545}
- name: countdown, 2 threads (the new GIL, Mac Pro)
  workload: countdown
  edits: [cores=4]
  figure: vs_sequential
  real: {"3.9": 1.021}
- name: echo alone
  workload: echo
  edits: [cores=4, threads.hog=]
  figure: turns_per_s
  real: {"3.9": 30000}
- name: echo, 1 CPU process
  workload: echo
  edits: [cores=4, threads.hog.process=true]
  figure: turns_per_s
  real: {"3.9": 20000}
- name: echo, 1 CPU thread, 100 ms interval
  workload: echo
  edits: [cores=4, switch_interval=100ms, threads.hog.count=1, duration=20s]
  figure: turns_per_s
  real: {"3.9": 5}
- name: echo, 2 CPU threads, 100 ms interval
  workload: echo
  edits: [cores=4, switch_interval=100ms, threads.hog.count=2, duration=20s]
  figure: turns_per_s
  real: {"3.9": 2}
- name: echo, 4 CPU threads, 100 ms interval
  workload: echo
  edits: [cores=4, switch_interval=100ms, threads.hog.count=4, duration=20s]
  figure: turns_per_s
  real: {"3.9": 0}
- name: countdown, 2 threads, 100 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=100ms]
  figure: vs_sequential
  real: {"3.9": 0.933}
- name: countdown, 4 threads, 100 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=100ms, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 0.892}
- name: countdown, 8 threads, 100 ms interval
  workload: countdown
  edits: [cores=4, switch_interval=100ms, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 0.907}
- name: echo, 1 CPU thread, 10 µs interval
  workload: echo
  edits: [cores=4, switch_interval=10us, threads.hog.count=1, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 11000}
- name: echo, 2 CPU threads, 10 µs interval
  workload: echo
  edits: [cores=4, switch_interval=10us, threads.hog.count=2, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 5500}
- name: echo, 4 CPU threads, 10 µs interval
  workload: echo
  edits: [cores=4, switch_interval=10us, threads.hog.count=4, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 2800}
- name: countdown, 2 threads, 10 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=10us]
  figure: vs_sequential
  real: {"3.9": 1.84}
- name: countdown, 4 threads, 10 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=10us, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 2.867}
- name: countdown, 8 threads, 10 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=10us, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 4.57}
- name: echo, 1 CPU thread, 1 µs interval
  workload: echo
  edits: [cores=4, switch_interval=1us, threads.hog.count=1, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 10000}
- name: echo, 2 CPU threads, 1 µs interval
  workload: echo
  edits: [cores=4, switch_interval=1us, threads.hog.count=2, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 4500}
- name: echo, 4 CPU threads, 1 µs interval
  workload: echo
  edits: [cores=4, switch_interval=1us, threads.hog.count=4, duration=800ms]
  figure: turns_per_s
  real: {"3.9": 2500}
- name: countdown, 2 threads, 1 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=1us]
  figure: vs_sequential
  real: {"3.9": 2.491}
- name: countdown, 4 threads, 1 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=1us, threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"3.9": 4.598}
- name: countdown, 8 threads, 1 µs interval
  workload: countdown
  edits: [cores=4, switch_interval=1us, threads.worker.count=8, "threads.worker.steps=[countdown: 1500000]"]
  figure: vs_sequential
  real: {"3.9": 12.546}

# CPython 2.7.18, 3.9.18, 3.13.0 and free-threaded 3.14.7 on a 2-core AMD EPYC
# virtual machine with Linux and glibc 2.36. Each figure is the median of 5 runs.
# Where their range was over a quarter of that, it is [median, least, most].

- name: countdown, 1 thread
  workload: countdown
  edits: [threads.worker.count=1]
  figure: ns_per_iteration
  pins: countdown
  real: {"2.7": 25.2, "3.9": 39.6, "3.13": 34.7, "3.14t": 22.3}
- name: countdown, 2 threads, 1 core
  workload: countdown
  edits: [cores=1]
  figure: vs_sequential
  real: {"2.7": 0.97, "3.9": 1.01, "3.13": 0.93, "3.14t": [0.957, 0.872, 1.18]}
- name: countdown, 2 threads, 1 core
  workload: countdown
  edits: [cores=1]
  figure: cores_busy
  real: {"2.7": 1, "3.9": 1, "3.13": 1, "3.14t": 1}
- name: countdown, 2 threads
  workload: countdown
  figure: vs_sequential
  real: {"2.7": 2.45, "3.9": 0.957, "3.13": 0.953, "3.14t": 0.535}
- name: countdown, 2 threads
  workload: countdown
  figure: cores_busy
  real: {"2.7": 1.48, "3.9": 1, "3.13": 1, "3.14t": 1.92}
- name: countdown, 2 threads
  workload: countdown
  figure: sleeps_per_s
  real: {"2.7": [198862, 117704, 220499], "3.9": [365, 308, 956], "3.13": [945, 350, 966], "3.14t": [28, 25.9, 37.3]}
- name: countdown, 4 threads
  workload: countdown
  edits: [threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: vs_sequential
  real: {"2.7": 2.94, "3.9": 0.958, "3.13": 0.987, "3.14t": 0.561}
- name: countdown, 4 threads
  workload: countdown
  edits: [threads.worker.count=4, "threads.worker.steps=[countdown: 3000000]"]
  figure: cores_busy
  real: {"2.7": 1.95, "3.9": 1, "3.13": 1, "3.14t": 1.91}
- name: countdown, 2 processes
  workload: countdown
  edits: [start_method=fork, threads.worker.process=true]
  figure: vs_sequential
  real: {"2.7": 0.55, "3.9": 0.584, "3.13": 0.496, "3.14t": 0.555}
- name: countdown, 2 processes
  workload: countdown
  edits: [start_method=fork, threads.worker.process=true]
  figure: cores_busy
  real: {"2.7": 1.95, "3.9": 1.97, "3.13": 1.94, "3.14t": 1.88}
- name: sleeper alone
  workload: sleeper
  edits: [threads.hog=]
  figure: late_p50_ms
  real: {"2.7": 0.065, "3.9": 0.0651, "3.13": 0.0641, "3.14t": 0.0642}
- name: sleeper, 1 CPU thread, 1 core
  workload: sleeper
  edits: [cores=1]
  figure: late_p50_ms
  real: {"2.7": 0.0629, "3.9": 5.13, "3.13": 5.12, "3.14t": 0.0556}
- name: sleeper, 1 CPU thread
  workload: sleeper
  figure: late_p50_ms
  real: {"2.7": 0.0779, "3.9": 5.14, "3.13": 5.14, "3.14t": 0.0641}
- name: sleeper, 1 CPU thread, less the sleeper alone
  workload: sleeper
  figure: gil_wait_p50_ms
  real: {"2.7": 0.0129}
- name: sleeper, 1 CPU thread, 1 ms interval
  workload: sleeper
  edits: [switch_interval=1ms]
  figure: late_p50_ms
  real: {"3.9": 1.14, "3.13": 1.13}
- name: sleeper, 2 CPU threads
  workload: sleeper
  edits: [threads.hog.count=2]
  figure: late_p50_ms
  real: {"2.7": 0.0719, "3.9": [5.19, 5.17, 103], "3.13": [29.6, 24.5, 1471], "3.14t": 0.0558}
- name: sleeper, 2 CPU threads
  workload: sleeper
  edits: [threads.hog.count=2]
  figure: late_p99_ms
  real: {"2.7": 0.126, "3.9": [612, 275, 765], "3.13": [829, 503, 1471], "3.14t": 0.0613}
- name: echo alone
  workload: echo
  edits: [threads.hog=]
  figure: turns_per_s
  real: {"2.7": 61445, "3.9": 67328, "3.13": 75755, "3.14t": 63314}
- name: echo, 1 CPU thread, 1 core
  workload: echo
  edits: [cores=1]
  figure: turns_per_s
  real: {"2.7": 35467, "3.9": 17532, "3.13": 16787, "3.14t": 34205}
- name: echo, 1 CPU thread
  workload: echo
  figure: turns_per_s
  real: {"2.7": 26635, "3.9": 98.7, "3.13": [98.3, 97.7, 128], "3.14t": 74261}
- name: echo, 1 CPU thread, 1 ms interval
  workload: echo
  edits: [switch_interval=1ms]
  figure: turns_per_s
  real: {"3.9": 527, "3.13": 468}
- name: echo, 2 CPU threads
  workload: echo
  edits: [threads.hog.count=2]
  figure: turns_per_s
  real: {"2.7": 22035, "3.9": [5.96, 3.02, 10.5], "3.13": [8.37, 5.33, 13.4], "3.14t": [24177, 17417, 64002]}
- name: C call that releases the GIL
  workload: native-releases
  figure: vs_sequential
  real: {"2.7": 0.502, "3.9": 0.507, "3.13": 0.502, "3.14t": 0.505}
- name: C call that holds the GIL
  workload: native-holds
  figure: vs_sequential
  real: {"2.7": 1, "3.9": 1.02, "3.13": 1.02, "3.14t": 0.518}
- name: unlocked counter
  workload: lost-updates
  figure: lost_share
  real: {"2.7": 0.275, "3.9": [0.307, 0.252, 0.329], "3.13": 0, "3.14t": 0.431}
- name: 400 sleeping threads
  workload: sleepers
  figure: us_per_worker
  pins: thread_start
  real: {"2.7": 65.8, "3.9": 89.6, "3.13": 64.6, "3.14t": 526}
- name: 400 sleeping processes
  workload: sleepers
  edits: [start_method=fork, threads.worker.process=true]
  figure: us_per_worker
  pins: process_start
  real: {"2.7": 1086, "3.9": 1448, "3.13": 1342, "3.14t": 1107}

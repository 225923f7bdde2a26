# Workloads that no calibration sees, but whose errors were studied to find the
# model's mechanisms. They guard it, and say less than held-out.yaml about new programs.


- name: heartbeat beside 20 ms C calls
  # On 2.7 the heartbeat can lose every race for seconds, and so can the thread that ends the run.
  versions: ["3.9", "3.13"]
  figure: latency_p50_ms
  experiment:
    duration: 1500ms
    threads:
      - steps: [{repeat: forever, steps: [native: uniform 15ms 25ms]}]
      - steps: [{repeat: forever, every: 47ms}]

- name: 4 threads, 2 ms of I/O and 0.3 ms of Python
  versions: ["2.7", "3.9", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 600ms
    threads:
      - {count: 4, steps: [{repeat: forever, steps: [io: 2ms, python: 300us]}]}

- name: 8 threads, 1 ms of sleep and 1 ms of Python
  versions: ["2.7", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - {count: 8, steps: [{repeat: forever, steps: [sleep: 1ms, python: 1ms]}]}

- name: 3 ms sleeps beside a CPU thread, 2 ms interval
  versions: ["2.7", "3.9", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 600ms
    switch_interval: 2ms
    threads:
      - steps: [python: forever]
      - steps: [{repeat: forever, steps: [sleep: 3ms, python: 200us]}]

- name: three I/O calls a turn beside a CPU thread, 0.5 ms interval
  versions: ["3.9", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 600ms
    switch_interval: 500us
    threads:
      - steps: [python: forever]
      - steps: [{repeat: forever, steps: [io: 50us, io: 100us, io: 200us]}]

- name: 2 threads, 1 ms of C without the GIL and 0.4 ms of Python
  versions: ["2.7", "3.9", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - {count: 2, steps: [{repeat: forever, steps: [{native: 1ms, gil: releases}, python: 400us]}]}

- name: 0.2 ms C calls without the GIL beside a CPU thread
  versions: ["3.9", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 800ms
    threads:
      - steps: [python: forever]
      - steps: [{repeat: forever, steps: [{native: 200us, gil: releases}]}]

- name: 4 threads hold a lock across I/O
  versions: ["2.7", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 600ms
    threads:
      - {count: 4, steps: [{repeat: forever, steps: [{lock: file, steps: [io: 500us]}, python: 200us]}]}

- name: a producer and 2 consumers on a bounded queue
  versions: ["2.7", "3.9", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 800ms
    queues: {jobs: 4}
    threads:
      - steps: [{repeat: forever, steps: [python: 200us, put: jobs]}]
      - {count: 2, steps: [{repeat: forever, steps: [{get: jobs, steps: [io: 700us, python: 100us]}]}]}

- name: 300 requests a second into a pool of 4
  versions: ["2.7", "3.9", "3.13"]
  figure: latency_p50_ms
  experiment:
    duration: 1s
    arrivals: [{queue: requests, rate: 300}]
    threads:
      - {count: 4, steps: [{repeat: forever, steps: [{get: requests, steps: [python: 1ms, io: 3ms]}]}]}

- name: 200 requests a second into an event loop
  versions: ["3.9", "3.13"]
  figure: latency_p50_ms
  experiment:
    duration: 1s
    arrivals: [{queue: requests, rate: 200}]
    threads:
      - steps: [{serve: requests, steps: [sleep: 5ms, python: 500us]}]

- name: C code that calls back into Python, 2 threads
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - count: 2
        steps: [{repeat: forever, steps: [{native: 2ms, gil: releases, callbacks: 4, steps: [python: 1ms]}]}]

- name: a 10 ms timer beside 8 ms bursts of Python
  versions: ["3.9", "3.13"]
  figure: latency_p50_ms
  experiment:
    duration: 1500ms
    threads:
      - steps: [{repeat: forever, steps: [python: 8ms, sleep: 1ms]}]
      - steps: [{repeat: forever, every: 10ms, steps: [python: 100us]}]

- name: I/O beside a CPU thread on one core, 1 ms interval
  versions: ["2.7", "3.9", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    cores: 1
    duration: 600ms
    switch_interval: 1ms
    threads:
      - steps: [python: forever]
      - steps: [{repeat: forever, steps: [io: 1ms, python: 100us]}]

- name: 2 threads of I/O beside a CPU process
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 800ms
    threads:
      - {process: true, steps: [python: forever]}
      - {count: 2, steps: [{repeat: forever, steps: [io: 1ms, python: 500us]}]}

- name: 32 threads, 1 ms of I/O and 50 µs of Python
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 300ms
    threads:
      - {count: 32, steps: [{repeat: forever, steps: [io: 1ms, python: 50us]}]}

- name: 2 threads count under a lock
  versions: ["2.7", "3.13", 3.14t]
  figure: wall_s
  experiment:
    threads:
      - {count: 2, steps: [{repeat: 50000, steps: [{lock: counter, steps: [increment: total]}]}]}

- name: 2 threads pass an item back and forth
  versions: ["2.7", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 200ms
    threads:
      - steps: [{repeat: forever, steps: [get: there, put: back]}]
      - steps: [{repeat: forever, steps: [put: there, get: back]}]

- name: 2 threads submit 0.1 ms jobs to a pool of 2
  versions: ["3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 200ms
    threads:
      - {count: 2, steps: [{repeat: forever, steps: [{get: jobs, steps: [python: 100us]}]}]}
      - {count: 2, steps: [{repeat: forever, steps: [submit: jobs, python: 50us]}]}

- name: 1,000 requests a second into an event loop with I/O
  versions: ["3.13"]
  figure: latency_p50_ms
  experiment:
    duration: 300ms
    arrivals: [{queue: requests, rate: 1000}]
    threads:
      - steps: [{serve: requests, steps: [io: 2ms, python: 100us]}]

- name: 2 threads keep 200,000 objects each
  versions: ["3.13", 3.14t]
  figure: wall_s
  experiment:
    threads:
      - {count: 2, steps: [{allocate: 200000, fate: kept}]}

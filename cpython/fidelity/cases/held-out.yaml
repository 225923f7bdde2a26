# Workloads that had no part in making or fitting the model. A language model wrote
# them, without seeing the simulator's code or any simulated value. Once their
# errors have guided a change, move them to studied.yaml and write new ones.
#
# The loop under study is the last entry of `threads`. A latency case has one timer or one stream of requests.

- name: a web service with a cache, whose misses share one database connection
  versions: ["2.7", "3.11", 3.14t]
  figure: latency_p50_ms
  experiment:
    duration: 1s
    arrivals: [{queue: requests, rate: 500}]
    threads:
      - name: worker
        count: 8
        steps:
          - repeat: forever
            steps:
              - get: requests
                steps:
                  - python: 150us
                  - io: 300us
                  - sometimes: 25%
                    steps: [{lock: connection, steps: [io: lognormal 2ms 6ms, python: 200us]}]
                  - python: lognormal 400us 2ms
                  - io: 100us

- name: 2 preforked workers of 3 threads each, overloaded
  versions: ["2.7", "3.9", "3.14"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: worker-a
        process: a
        count: 3
        steps: &prefork
          - repeat: forever
            steps: [io: 100us, python: 600us, io: exponential 1500us, python: uniform 500us 2500us, io: 100us]
      - {name: worker-b, process: b, count: 3, steps: *prefork}

- name: an async API that hands its queries to a pool of 4 threads
  versions: ["3.9", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: loop
        steps:
          - tasks: 16
            steps: [{repeat: forever, steps: [io: 1ms, python: 250us, submit: queries, python: 350us]}]
      - name: pool
        count: 4
        steps: [{repeat: forever, steps: [{get: queries, steps: [python: 80us, io: lognormal 1500us 5ms, python: 150us]}]}]

- name: an async gateway on one core, with a blocking call in 1 request of 20
  versions: ["3.11", "3.14"]
  figure: latency_p50_ms
  experiment:
    cores: 1
    duration: 1s
    arrivals: [{queue: requests, rate: 600}]
    threads:
      - name: loop
        steps:
          - serve: requests
            steps:
              - python: 200us
              - io: 1ms
              - {sometimes: 5%, steps: [{native: 6ms, blocks: true}]}
              - python: 100us
              - io: lognormal 3ms 10ms
              - native: 150us

- name: a pipeline that reads, decompresses, parses and inserts
  versions: ["2.7", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 1s
    queues: {blocks: 8, text: 8, rows: 8}
    threads:
      - name: reader
        steps: [{repeat: forever, steps: [io: 400us, put: blocks]}]
      - name: inflater
        steps: [{repeat: forever, steps: [{get: blocks, steps: [{native: 900us, gil: releases}, put: text]}]}]
      - name: parser
        count: 2
        steps: [{repeat: forever, steps: [{get: text, steps: [python: uniform 1ms 2ms, put: rows]}]}]
      - name: writer
        steps: [{repeat: forever, steps: [{get: rows, steps: [python: 100us, io: 600us]}]}]

- name: 6 busy workers log twice a job through one file handler
  versions: ["2.7", "3.11", "3.14"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: worker
        count: 6
        steps:
          - repeat: forever
            steps:
              - &log {lock: handler, steps: [python: 25us, {native: 15us, gil: releases}]}
              - python: exponential 700us
              - *log
              - {sometimes: 10%, steps: [io: 3ms]}

- name: requests on one core, with a log queue and a thread that ships it
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    cores: 1
    duration: 1s
    queues: {records: 100}
    threads:
      - name: shipper
        steps:
          - repeat: forever
            steps:
              - {get: records, steps: [python: 40us]}
              - {sometimes: 5%, steps: [{native: 400us, gil: releases}, io: 2ms]}
      - name: handler
        count: 3
        steps:
          - repeat: forever
            steps: [io: exponential 2ms, python: 200us, put: records, io: 500us, python: 300us, put: records]

- name: a training loop fed by 2 loader threads
  versions: ["3.9", "3.13", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 1s
    queues: {batches: 2}
    threads:
      - name: loader
        count: 2
        steps:
          - repeat: forever
            steps:
              - {repeat: 4, steps: [io: 200us, {native: 500us, gil: releases}, python: 600us]}
              - native: 300us
              - put: batches
      - name: trainer
        steps:
          - repeat: forever
            steps:
              - get: batches
                steps:
                  - {repeat: 8, steps: [python: 60us, {native: 30us, gil: releases}]}
                  - io: 3ms

- name: a 60 Hz interface while a thread imports JSON files
  versions: ["3.9", "3.14", 3.14t]
  figure: latency_p50_ms
  experiment:
    duration: 1s
    threads:
      - name: importer
        steps:
          - repeat: forever
            steps: [io: 500us, native: uniform 1ms 4ms, python: uniform 4ms 14ms, {lock: model, steps: [python: 300us]}]
      - name: interface
        steps:
          - repeat: forever
            every: 16667us
            steps: [{lock: model, steps: [python: 500us]}, python: 1ms, {native: 1500us, gil: releases}]

- name: a 200 Hz sensor loop on one core, beside an analysis process
  versions: ["2.7", "3.11"]
  figure: latency_p50_ms
  experiment:
    cores: 1
    duration: 1s
    threads:
      - name: analysis
        process: true
        priority: low
        steps: [{repeat: forever, steps: [python: 6ms, native: 12ms, io: 2ms]}]
      - name: uploader
        steps: [{repeat: forever, steps: [sleep: 40ms, python: 2ms, io: 5ms]}]
      - name: sensor
        steps: [{repeat: forever, every: 5ms, steps: [io: 250us, python: 150us, io: 250us, python: 100us]}]

- name: 4 threads hand small jobs to a pool of 2 processes
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: pool
        process: true
        count: 2
        steps: [{repeat: forever, steps: [{get: jobs, steps: [native: 50us, python: lognormal 2ms 6ms, native: 50us]}]}]
      - name: caller
        count: 4
        steps: [{repeat: forever, steps: [io: 500us, native: 100us, submit: jobs, python: 300us]}]

- name: a crawler whose 12 threads build cyclic trees and keep some records
  versions: ["3.11", "3.14", 3.14t]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: crawler
        count: 12
        steps:
          - repeat: forever
            steps:
              - {lock: frontier, steps: [python: 10us]}
              - io: lognormal 8ms 30ms
              - python: 500us
              - {allocate: 3000, fate: cycle}
              - {allocate: 200, fate: kept}

- name: a client and a server thread talk over a socket, beside a metrics thread
  versions: ["2.7", "3.13"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: metrics
        steps: [{repeat: forever, steps: [sleep: 50ms, {lock: store, steps: [native: 1ms]}, python: 7ms, io: 1ms]}]
      - name: server
        steps: [{repeat: forever, steps: [recv: calls, python: 60us, {lock: store, steps: [python: 20us]}, send: replies]}]
      - name: client
        steps: [{repeat: forever, steps: [python: 40us, send: calls, recv: replies, python: 30us]}]

- name: an async consumer of 40 feeds that checks signatures in C, beside a report thread
  versions: ["3.9", "3.14"]
  figure: turns_per_s
  experiment:
    duration: 1s
    threads:
      - name: report
        steps: [{repeat: forever, steps: [io: 20ms, python: 25ms, io: 2ms]}]
      - name: loop
        steps:
          - tasks: 40
            steps:
              - repeat: forever
                steps:
                  - io: exponential 15ms
                  - {native: 80us, gil: releases}
                  - python: 120us
                  - {sometimes: 10%, steps: [sleep: 2ms]}

# The programs behind the figures in the other files, as experiments.

countdown:
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - {name: worker, count: 2, steps: [countdown: 6000000]}

# How late a short sleep returns. A row's edits add the CPU threads.
sleeper:
  duration: 800ms
  threads:
    - {name: hog, steps: [python: forever]}
    - name: sleeper
      steps: [{repeat: forever, steps: [sleep: 1ms]}]

# One byte back and forth, with the client in another process.
echo:
  duration: 800ms
  threads:
    - {name: hog, steps: [python: forever]}
    - name: server
      steps: [{repeat: forever, steps: [send: out, recv: back]}]
    - name: client
      process: true
      steps: [{repeat: forever, steps: [recv: out, send: back]}]

native-releases:
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - {name: worker, count: 2, steps: [{repeat: 100, steps: [{native: 500us, gil: releases}]}]}

native-holds:
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - {name: worker, count: 2, steps: [{repeat: 100, steps: [{native: 500us, gil: holds}]}]}

lost-updates:
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - {name: worker, count: 2, steps: [{repeat: 1000000, steps: [increment: total]}]}

sleepers:
  threads:
    - {name: main, main: true, steps: [start: worker, join: worker]}
    - {name: worker, count: 400, steps: [sleep: 300ms]}

timer:
  duration: 800ms
  threads:
    - {name: hog, steps: [python: forever]}
    - name: timer
      steps: [{repeat: forever, every: 1ms}]

# A row's edits say where the child lives.
child:
  threads:
    - {name: main, main: true, steps: [start: child, join: child]}
    - {name: child, steps: [countdown: 1]}

summary.heading: "{1}: {2}"
summary.engine: "{1} engine"
summary.cores: {one: "{1} core", other: "{1} cores"}
summary.more: and {1} more, which --json lists
summary.partial: partial
summary.ending.time-up: time-up
summary.ending.stalled: stalled
summary.ending.interrupted: interrupted
summary.time: time
summary.exit_code: exit code
summary.cores_busy: cores busy
summary.acquires: acquires
summary.handoffs: hand-offs
summary.failed_wakeups: failed wake-ups
summary.checksum: checksum
summary.not_measured: not measured
summary.unknown: unknown
summary.thread_columns: thread|loops|held GIL|share|waited|p50|p99|max
summary.series_columns: jobs|arrived|finished|late|p50|p99|max
summary.counter_columns: counter|value|if atomic
summary.no_findings: "No findings. That rules out only the patterns that gilscope looks for: judge the run by its figures."
summary.unchecked: "Not checked, because this trace could not show them: {1}."
summary.machine.this machine: this machine

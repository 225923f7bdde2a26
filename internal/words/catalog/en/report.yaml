report.replay_columns: Recorded → replayed|Loop|Turns/s|Holding GIL|Waiting for it|Error
report.no_fix: There is no fix to suggest.
report.fixes: "What to try, in this order:"
report.more_fixes: "Also: {1}."
report.no_prediction: "Nothing could be predicted: {1}."
report.also: Also, {1}. {2}
report.range: "{1}, from {2} to {3}"
report.remark: "{1} ({2})"
report.worst: "Worst wait: {1} waited {2}, from {3}{4}{5}."
report.worst_holder: ", behind {1}"
report.worst_site: " in {1}"
report.worst_split: Of the {1} from when it woke until it was next idle, it waited {2} for the GIL{3}, ran for {4} and was blocked for {5}.
report.worst_core: " and {1} for a core"
report.holder_columns: holder|held GIL|made others wait|share
report.step_columns: step|longest hold|made others wait|share
report.function_columns: function (sampled)|longest hold|made others wait|share
report.pair_columns: who waited|for whom|waited
report.call_columns: convoy's victim|gives up the GIL in|times|in the call|then waited
report.split_columns: where the time went|waiting for GIL|for a core|running|blocked
report.pace.computing: computing
report.pace.closed: closed
report.pace.timed: timed
report.pace.open: open
report.pace.fed: fed
report.unknown_cause: "{1:q} is no cause; give any, one of {2}, or a comparison in quotes, such as 'job_p99>50ms'"
report.unknown_figure: "{1:q} is no figure; give one of {2}"
report.not_a_share: "{1:q} is not a share, such as 10%"
report.fails: "the check fails: {1}"
report.cannot_pass: "the trace cannot tell"
report.has_cause: "the verdict has the cause {1}"
report.no_figure: "no thread takes work, so the trace has no {1}"
report.over_limit: "{1} is {2}, which is over {3}"
report.line: "The line: {1}"
report.source_changed: The file is newer than the recording, so its lines may have moved.
report.handler_columns: Slowest jobs, by handler|jobs|median|slowest|time in the slowest
report.part_running: running
report.part_gil: GIL wait
report.part_core: core wait
report.part_lock: lock wait
report.part_blocked: blocked
report.part_collector: "{1} collector"
report.part_separator: ", "
report.unchecked: "Not checked:"
report.more: Add --detail for who waited for whom, or see the flame graph with gilscope serve.

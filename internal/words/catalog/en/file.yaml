file.bad_block: a block of events is damaged
file.cannot_number: "{1} cores and {2} threads cannot be numbered"
file.bad_interpreter: thread {1:q} is in interpreter {2} of {3}
file.bad_step: instruction {1:q} is in step {2} of {3}
file.scheduling_changes: scheduler events cannot begin or stop midway
file.list_shrank: the {1}s fell from {2} to {3}
file.newer_export: "this export has format {1}, and this gilscope reads format {2}: it needs a newer gilscope"
file.impossible_range: the export's range of time is impossible
file.unknown: "this is no trace that gilscope knows: it reads its own traces and Chrome exports, gvl-tracing, per4m, and Python's profiling.sampling --gecko. Make one with: {1}"
file.cut_off_at: the file is cut off at byte {1}
file.damaged_after: the file is damaged after event {1}
file.no_lock_data_before: "{1}, before any data on a lock"
file.no_lock_data: "this file has no lock data{1}, so it cannot show who held the GIL. Record that with: {2}"
file.bad_gzip_header: "the file's gzip header is damaged: {1}"
file.empty: the file is empty
file.is_course: this is a course, not a trace; open it in the page
file.is_report: this is a report that gilscope wrote; open the trace that it describes
file.gzip_cut_off: "the gzip is cut off: {1}"
file.gzip_corrupt: "{1}: its gzip data is corrupt, so no part of it can be trusted"
file.no_origin: the trace does not say whether it is simulated, measured or sampled
file.not_trace: this is not a gilscope trace
file.newer_trace: "this trace has format {1}, and this gilscope reads format {2}: it needs a newer gilscope"
file.stray_chunk: the file has a chunk that does not belong
file.large_chunk: the file has a chunk over the limit of {1} MiB
file.no_events: "{1} at byte {2}, before its first event"
file.long_name: the file is over the limit of {1} KiB for one name
file.undescribed: it refers to something that the trace does not describe
file.out_of_order: "{1} at {2} ns comes after an event at {3} ns"
file.at_event: "{1} at {2} ns: {3}"
file.cut_off: the file is cut off
file.damaged: the file is damaged
file.bad_description: the description of the trace is damaged
file.impossible: "impossible trace: {1}"
file.no_description: "impossible trace: events came before their description"
file.impossible_event: "impossible trace: event {1} ({2}): {3}"
file.no_end: the trace stops before its end
file.over_limit: the file is over the limit of {1}
file.limit_value: "{1} MiB for one value"
file.limit_tracks: "{1} tracks"
file.limit_slices: "{1} million slices"
file.limit_expanded: "{1} MiB once it is expanded"
file.limit_days: "{1} days"
file.limit_memory: "{1:,} bytes of memory"
file.viztracer: " (viztracer records calls)"
file.py_spy: " (py-spy samples stacks, and its slices are not holds even with --gil)"
file.is_program: "this is a Python program, not a trace; gilscope run -o makes a trace of it"

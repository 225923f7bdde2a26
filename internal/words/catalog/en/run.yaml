run.busy: the server is busy
run.abandoned: the run was stopped, because nobody was watching it
run.busy_shutting_down: "{1}: it is shutting down"
run.busy_with_runs: "{1}: the limit is {2} runs at once"
run.task_limit: the limit of 100,000 tasks in flight
run.request_limit: the limit of 2,000,000 requests waiting in queues
run.run_memory: the limit of {1} MiB of memory for one run (see --max-memory)
run.all_memory: the limit of {1} MiB of memory for all runs (see --max-memory)
run.gave_way: "{1}: this run gave way to another at {2}"
run.time_limit: the limit of {1} of computing
run.cannot_start: the run could not start, because {1}
run.step_limit: the limit of {1} steps of the model
run.partial: "This run is partial: it covers only the first {1}, where {2}."
run.reached: it reached {1}
run.day_limit: the limit of 100 simulated days

sweep.partial: some runs were cut short by --max-time or --max-steps; their points are marked as partial
sweep.deadlocked: some runs deadlocked; their points count them as deadlocks
sweep.only_model: only the model runs sweeps
sweep.settings: a sweep varies 1 to {1} settings, not {2}
sweep.varied_twice: the setting {1:.80q} is varied twice
sweep.no_value: the setting {1:.80q} lacks a value
sweep.seeds: a sweep takes 1 to {1} seeds, not {2}
sweep.too_many_points: the sweep has {1} points; the limit is {2}
sweep.too_many_runs: the sweep has {1} runs; the limit is {2}
sweep.too_many_steps: the sweep has {1} points of {2} steps each; the limit is {3} steps in all
sweep.at_point: "with {1:.200s}: {2}"
sweep.bad_axis: "{1:.80q} should be a setting, = and values, such as cores=1,2,4"
sweep.too_many_values: a sweep takes at most {1} values of a setting
sweep.ambiguous_comma: "{1:.80q} may be one value or two; leave commas out of numbers, and put a space after others"
sweep.ambiguous_space: "{1:.80q} may be one value or several; put commas between values, and no spaces in a number"
sweep.fractional_range: the range {1:.80q} should be of whole numbers, such as 1..8; list any other values
sweep.bad_range: the range {1:.80q} should rise, through at most {2} values

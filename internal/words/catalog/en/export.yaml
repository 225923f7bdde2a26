export.unknown_format: there is no format {1:.20q}; the choices are {2}
export.one_run: "{1} holds one run; only html and svg hold a comparison"
export.too_many_runs: a comparison is limited to {1} runs
export.python_needs_experiment: only an experiment can be written as Python, and this is a trace
export.long_text: a title, a caption, a name or a note is limited to {1} characters
export.unknown_theme: there is no theme {1:.20q}; the choices are light and dark
export.too_many_lanes: the picture would have {1} lanes, and the limit is {2}; fold them, or export html
export.negative_time: a time cannot be negative
export.empty_range: the range ends at {1}, which is not after its start at {2}
export.too_long: the run is longer than the limit of 104 days
export.unknown_weight: there is no weight {1:.20q}; the choices are {2}
export.bad_lesson: the request must hold a lesson in JSON, with at least one variant
export.long_lesson: an exported lesson is limited to {1} variants and as many slides

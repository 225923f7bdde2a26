cli.usage: "{1}\nusage: {2}\nRun '{3} --help' for more."
cli.interrupted: interrupted
cli.fix_needs_output: "--fix chooses the experiment to write, so it needs -o"
cli.json_and_output: "--json and -o {1} would both write to standard output"
cli.no_such_fix: "there is no fix {1:.80q}; give its number, or one of: {2}"
cli.file_changed: another program wrote to the file, or emptied it
cli.no_output: give -o the file to write, or - for standard output
cli.drawn_by_browser: "a {1} is drawn by the browser: export it from the page, or use --format svg"
cli.no_format: give --format, since the name {1:q} does not tell it
cli.too_many_names: there are more names than runs; give --name once for each
cli.too_many_rows: "{1} events are more rows than a spreadsheet opens; --from and --to choose a part"
cli.one_run: "{1} holds one run, so only the first of the link's comparison is exported"
cli.real_run_left_out: a real run in the link's comparison is left out, since only its server holds it
cli.set_on_trace: "--set changes an experiment, and {1} is a trace"
cli.bad_set: "--set: {1}"
cli.bad_flag: "--{1}: {2}"
cli.not_writable: that descriptor is not open for writing
cli.is_trace: "{1} is a trace, not an experiment; try gilscope report, or gilscope serve"
cli.no_such_variant: the lesson {1} has no variant {2:q}; it has {3}
cli.other_model: "this link was made under model {1}, and this is model {2}: its figures may differ"
cli.is_directory: "{1} is a directory, not a file"
cli.unknown_input: "{1:.200q} is not a file, a lesson or a link; {2}"
cli.empty_output: the name of the output is empty
cli.overwrites_input: the output would overwrite the input, {1}
cli.trace_to_terminal: the trace cannot go to standard output or error, where other text goes; give -o a file
cli.overwrites_other: "-o would overwrite {1}, which is not a trace; give another name, or delete it first"
cli.cannot_write: "cannot write {1}: {2}"
cli.real_file_constants: a real interpreter runs {1} as it is, so --set cannot change its constants; edit the file instead
cli.calls_needs_program: "--calls needs a Python program"
cli.empty_range: "--to must be later than the start of the range"
cli.range_after_end: the range starts at {1}, but the run ends at {2}
cli.directory: this is a directory, not a file
cli.negative_budget: "--max-time and --max-steps cannot be negative"
cli.python_bin_needs_engine: "--python-bin needs --engine cpython"
cli.no_such_template: there is no template {1:.80q}; {2}
cli.bad_runs: "--runs is {1}; it must be from 1 to {2}"
cli.not_measurements: "{1} is not what verify --save writes: {2}"
cli.see_lessons: gilscope lessons lists the lessons
cli.see_templates: gilscope template lists them
cli.running: running
cli.calibrating: calibrating
cli.sweeping: sweeping
cli.measuring: measuring

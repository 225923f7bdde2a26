spec.did_you_mean: did you mean {1:q}?
spec.ambiguous_comma: the comma in {1} is ambiguous; use a decimal point, and no separators
spec.not_duration: "{1} is not a duration; write one number and a unit, such as 5ms"
spec.no_unit: "{1} has no unit; add ns, us, ms or s, as in {2}"
spec.ambiguous_unit: "{1} is ambiguous; write ms for milliseconds, or min for minutes"
spec.unknown_unit: unknown unit {1}; the units are ns, us, ms, s, min and h
spec.under_nanosecond: "{1} is shorter than a nanosecond"
spec.not_amount: "{1} is not a duration such as 5ms, nor a distribution; {2}"
spec.bad_distribution: "{1} should be written like {2:q}"
spec.bad_uniform: uniform takes the shortest length and then the longest
spec.bad_lognormal: lognormal takes a median above zero and then a 99th percentile that is no shorter
spec.too_many_threads: too many threads ({1}); the limit is {2} in all
spec.same_name: two threads are called {1:q}; use count for several alike
spec.no_such_core: there is no core {1}; cores is {2}, and they count from 0
spec.second_main: "{1:q} is already the main thread, and there is only one"
spec.main_elsewhere: the main thread lives in the main process and interpreter
spec.same_name_by_count: two threads are called {1:q}, one of them through its count
spec.named_like_member: "{1:q} is one of several threads alike; give the process or interpreter another name"
spec.no_main_for_signals: only the main thread serves signals, and every thread is in another process or interpreter
spec.free_bytecode: bytecode must take some time
spec.differs_by_case: the {1} {2:q} differs from {3:q} only in letter case; spell them alike, or further apart
spec.step_in_call: a call cannot have a {1} step; write that part in the program
spec.no_steps: '{1} has no "steps"; they go in line with {1}, under a key of their own'
spec.deadline_needs_every: a deadline judges a timer's turns, so it needs "every"
spec.steps_need_callbacks: a native call runs steps only when it calls back; give "callbacks"
spec.endless_callbacks: callbacks cannot be spread over a call that lasts forever; repeat a shorter one
spec.lock_and_mutex: "{1:q} is already the name of a {2}; a lock and a mutex need different names"
spec.no_such_thread: no thread is called {1:q}; {2}
spec.acts_on_itself: a thread cannot {1} itself
spec.started_twice: "{1:q} is already started at {2}, and a thread starts only once"
spec.start_repeats: this step runs more than once, and a thread starts only once; give {1:q} a count instead
spec.start_may_not_run: this step may never run, so it cannot start a thread
spec.started_by_many: each of the {1} threads called {2:q} would start {3:q}, and a thread starts only once
spec.starts_main: "{1:q} is the main thread, which runs from the beginning"
spec.nested_loop: an event loop cannot run inside a task; give it a thread of its own
spec.cannot_await: a task cannot await {1}; it can await io, sleep and submit
spec.await_bounded_queue: a task cannot await room in the bounded queue {1:q}; take its capacity out of queues
spec.await_inside: a task cannot await inside a {1} step; for a wait that stalls the loop, use native with blocks
spec.too_many_states: too many sometimes and reference steps, counted for each thread, and mutex steps, for each process; the limit is {1}
spec.never_started: "this never runs: {1:q} is itself started only by a thread that it starts"
spec.all_daemons: every thread is a daemon, so the run would end at once; set "duration", such as 1s
spec.endless: this step never ends, so the run would go on forever; set "duration", such as 1s, or make the thread a daemon
spec.profile_keys: a profile has the one key "costs"
spec.profile_empty: the profile has no costs
spec.too_many_values: too many values once aliases are expanded; the limit is {1}
spec.value_too_long: "{1} is too long; the limit is {2} bytes"
spec.too_much_text: too much text once aliases are expanded; the limit is {1} bytes
spec.expected_scalar: expected a single value, found {1}
spec.no_value: the value is missing
spec.found_list: a list
spec.found_mapping: keys and values
spec.found_nothing: nothing
spec.too_many_steps: too many steps; the limit is {1} in all
spec.steps_too_deep: steps are nested too deeply; the limit is {1} levels
spec.expected_list: expected a list, with "- " before each item, found {1}
spec.too_many_items: too many items ({1}); the limit is {2}
spec.empty_list: the list is empty; it needs at least one item
spec.expected_mapping: 'expected "key: value", found {1}'
spec.merges_too_deep: merges are nested too deeply; the limit is {1} levels
spec.expected_key: expected a key, found {1}
spec.too_many_entries: too many entries ({1}); the limit is {2}
spec.given_twice: "{1:q} is given twice"
spec.unknown_key: unknown key {1}; {2}
spec.missing_key: "{1:q} is missing"
spec.bad_edit: the edit {1} should be a setting, = and a value, such as cores=1
spec.constant_is_bool: this constant is True or False, not {1}
spec.constant_is_number: this constant is a number, such as 4 or 0.5, not {1}
spec.no_constants: the program has no constants; a constant is a line such as THREADS = 2, outside any block
spec.unknown_constant: the program has no such constant; {1}
spec.edit_within_scalar: a single value has no {1} within it
spec.unknown_setting: unknown setting {1}; {2}
spec.no_such_item: there is no item {1}; the list has {2}, counted from 0
spec.not_index: "{1} is not an index, counted from 0"
spec.no_thread_to_edit: no thread is called {1}; {2}
spec.choices: the choices are {1}
spec.indentation: the indentation is wrong; the spaces before this line should number {1}, not {2}
spec.newer_format: format {1} needs a newer gilscope; this one reads up to format {2}
spec.of_experiment: the experiment
spec.of_thread: a thread
spec.of_step: a step
spec.belongs_to: it belongs to {1}, so check its indentation; here {2}
spec.empty_step: the step does not say what to do; give it a key such as python, io or repeat
spec.two_steps: '{1} and {2} are two steps; put "- " before each'
spec.no_options: "{1} does not go with {2}, which takes no options"
spec.wrong_option: "{1} does not go with {2}, which takes {3}"
spec.add_zero: adding 0 does nothing; give another number
spec.note_no_gil: Python {1} has no GIL, so switch_interval and check_interval have no effect.
spec.note_switch_interval: switch_interval has no effect on Python {1}, whose GIL counts ticks; its setting is check_interval.
spec.note_check_interval: check_interval has no effect on Python {1}, whose GIL goes by time; its setting is switch_interval.
spec.note_cpu_period: cpu_period has no effect without cpu_quota.
spec.note_python_3_1: Python 3.1 has the GIL of Python 2. If 3.10 was meant, put the version in quotes.
spec.note_start_method: start_method has no effect on Python {1}, which can only fork.
spec.note_shared_gil: On Python {1} a subinterpreter shares its process's GIL. It can have its own from 3.12.
spec.note_unset_local: "A local variable is read before it is set, and so is 0: {1}. To share it, list it under counters."
spec.note_local_like_counter: "A thread's local variable is named like a counter: {1}. To make them one, list it under counters."
spec.note_unserved_queue: Requests arrive at {1}, but no step takes them.
spec.note_unused_capacity: The capacity of {1} has no effect, because no step uses a queue of that name.
spec.ambiguous_number: "{1} is ambiguous; write the number without separators"
spec.not_whole: "{1} is not a whole number"
spec.above_limit: "{1} is too large; the limit is {2}"
spec.negative: "{1} is negative; it must be at least {2}"
spec.below_limit: "{1} is too small; it must be at least {2}"
spec.is_trace: this is a trace, not an experiment
spec.is_course: this is a course, not an experiment; open it in the page
spec.is_report: this is a report that gilscope wrote; open the experiment or the trace that it describes
spec.empty: the experiment is empty; it needs at least "threads"
spec.too_large: the experiment is too large; the limit is {1} bytes
spec.second_document: a second document starts here; a file holds one experiment
spec.program_too_large: the program is too large; the limit is {1} bytes
spec.program_empty: the program is empty
spec.program_not_utf8: this line is not UTF-8; save the file in that encoding
spec.program_control_character: here is a control character; write it as an escape
spec.expected_program: 'expected Python text, on the lines after "program: |", found {1}'
spec.no_threads: '"threads" is missing; give that, or a Python "program"'
spec.calls_without_program: this describes the calls of a Python "program", and there is none
spec.not_with_program: '{1} does not go with "program", which makes its own'
spec.not_dotted_name: "{1} is not a dotted name, such as requests.get"
spec.not_cores: "{1} is not a number of cores, such as 0.5, 500m or 50%"
spec.nor: "{1}, nor {2:q}"
spec.not_boolean: "{1} is neither true nor false"
spec.not_known: "{1} is not known here; {2}"
spec.empty_name: the name is empty
spec.long_name: the name {1} is too long; the limit is {2} characters
spec.control_in_name: the name {1} holds a line break or a control character
spec.not_percentage: "{1} is not a percentage, such as 12.5%"
spec.read_before_set: "{1:q} is read before it has a value; give it one under counters to share it, or under locals"
spec.not_utf8: this is not UTF-8 text ({1}); save the file as UTF-8
spec.bad_yaml: "not valid YAML: {1}"
spec.bad_yaml_indentation: "not valid YAML: {1}; check the indentation of this line and the one above"
spec.tab: the line is indented with a tab; YAML needs spaces
spec.markdown_fence: the line is a Markdown fence; remove it
spec.yaml_directive: remove the %YAML line
spec.slash_comment: "a comment starts with #, not //"
spec.wide_space: the line has unbreakable or full-width spaces; YAML needs plain ones
spec.wide_colon: the colon is a full-width "："; YAML needs ":" and a space
spec.colon_space: a colon needs a space after it
spec.unknown_version: unknown version {1}; give one from 2.0 to 2.7 or from 3.0 to 3.{2}, a free-threaded build from 3.13t to 3.{2}t, or one of {3}, {4} and {5}
spec.in_program: program, {1}
spec.at_column: "line {1}, column {2}: {3}"
spec.at_line: "line {1}: {2}"
spec.is_program: "this is a Python program; in an experiment it goes, indented, under \"program: |\""
spec.note_signal_ends: "A signal's ends has no effect on a program, whose own handler decides."

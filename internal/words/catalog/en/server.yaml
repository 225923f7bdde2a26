server.no_load: "this build cannot read per-core load on {1}: {2}"
server.bad_range: from_ns must be 0 or more, and to_ns more than that
server.request_stalled: the request stopped arriving; the limit is {1} of silence
server.bad_yaml_request: 'expected JSON with "experiment" and "earlier": {1}'
server.bad_time: t_ns must be a whole number of nanoseconds, from 0
server.bad_by: by must be tick, event, handoff or finding, or for a program line
server.no_program: this run is not of a Python program
server.bad_number: "{1} must be a whole number from {2} to {3}"
server.bad_dir: dir must be forward or back
server.export_too_large: that is more than the limit of {1} spans and marks; export a shorter time, or use gilscope export
server.bad_nanoseconds: "{1} is a whole number of nanoseconds, not {2:.40q}"
server.unknown_host: this server does not answer to the name {1:.100q}; to allow it, start gilscope with --public-url
server.foreign_origin: this server answers only its own page, not one from another origin
server.presenter_has_more: "{1}; for more, open the presenter's address, which gilscope serve printed"
server.only_presenter: "only the presenter can {1}: open the presenter's address, which gilscope serve printed"
server.no_such_lesson_near: there is no lesson {1:.80q}; did you mean {2:q}?
server.no_such_lesson: there is no lesson {1:.80q}
server.nothing_to_get: there is nothing to get at {1:.200q}
server.connection_lost: the connection was lost
server.is_websocket: this address is a websocket
server.message_too_large: the message is too large; the limit is {1} bytes
server.too_many_messages: too many messages; the limit is {1} a second
server.not_json: "the message is not a request in JSON: {1:.200s}"
server.trailing_text: the message goes on after its request; send one in each
server.shutting_down: the server is shutting down
server.too_many: "the server is busy: the limit is {1} {2} at once"
server.real_run_busy: another real run is under way; the limit is one at a time, so that they do not disturb each other
server.start_real_engine: start a real engine
server.real_run_too_large: a real run is limited to {1} threads or processes and {2} kept objects
server.request_too_large: the request is too large; the limit is {1} bytes
server.not_found: there is nothing at {1:.200q}
server.no_such_run: this server does not hold that run; run the experiment or open the file again
server.bad_tile: a tile's level and index are whole numbers
server.long_tag: the tag is too long; the limit is {1} bytes
server.bad_resume: resume.seq is not one that this server sends
server.many_requests: a request has only one of run, open, sweep and explore
server.bad_credit: a subscription's credit is a number of messages, from 1
server.bad_view: a view is empty, or has from_ns below to_ns and 1 to {1} pixels
server.no_subscription: a subscription starts with subscribe beside run or open
server.bad_subscribed_range: a subscription's view has from_ns below to_ns, from 0 to 2^53
server.bad_subscribed_level: a subscription's view has lanes, and a level from 0 to {1}
server.bad_subscribed_lane: a subscription names lanes by their ids, not {1:.40q}
server.too_many_tiles: a subscription has too many tiles × lanes; the limit is {1}
server.connection_memory: "the server is busy: it reached the limit of {1} MiB of memory for connections (see --max-memory)"
server.busy_because: "the server is busy: {1}"
server.bad_show: "show takes lists named lanes, hide, variables, marks and figures, such as lanes: [gil, threads]"
server.too_many_variables: a slide can plot at most {1} variables
server.cannot_show: a slide's {1} cannot have {2:q}; choose from {3}
server.no_such_lane: this run has no lane {1:q}
server.no_such_tile: there is no tile {1} at level {2}
server.too_many_lanes: a tile has at most {1} lanes, not {2}
server.lane_twice: the lane {1:q} is asked for twice
server.sockets: sockets
server.sweeps: sweeps and searches
server.explores_programs: only a Python program in the model has schedules to explore
server.many_versions: one request explores at most {1} versions
server.search_too_long: the search was stopped after {1}, which is this server's limit
server.read_source: read source lines
server.source_not_named: source lines are shown only for a recording that was named on the command line
server.no_source: the recording names no such line in a Python file that can be read here
server.needs_server: "a room needs a server: ask the presenter for the room's address, or install gilscope and run gilscope serve --share"
server.engine_not_started: the simulator could not be downloaded or started; check the connection, and that this browser allows WebAssembly
server.engine_stopped: the simulator has stopped, perhaps because this run needs more memory than the browser gives; change it, or install gilscope and run it there

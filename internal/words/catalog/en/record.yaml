record.running_process: "a running process cannot be recorded, because the probe has to be there when Python starts. Restart it as: gilscope record -o app.gil -- COMMAND\nIn a systemd unit, put that in ExecStart=; in a container, make it the entrypoint."
record.no_command: "name the command to record, as in: gilscope record -o app.gil -- python app.py"
record.no_destination: "say where the trace goes: -o FILE, --live, or both"
record.negative_duration: "--duration cannot be negative"
record.buffer_range: "--buffer is from 1 to {1} MiB"
record.listen_needs_live: "--listen needs --live"
record.needs_python: "{1} cannot be run by itself; put its Python before it: -- python {1}"
record.page_stays: the program has ended; the page stays until you press Ctrl-C
record.nothing_yet: "nothing to record so far: {1}"
record.ended_by_signal: the program was ended by {1}
record.done: recorded {1} events of Python {2} in {3}; see them with gilscope report, or gilscope serve
record.stopped: "{1}. The recording has stopped, and the program goes on"
record.name_taken: another program has written a file of that name
record.earlier_untouched: the program failed as it started, so the earlier {1} is left as it was
record.earlier_kept: the program failed, so the earlier recording is kept as {1}
record.rewritten: "{1} was deleted while the program ran, and has been written again"
record.not_saved: "{1}. The recording could not be saved anywhere else"
record.saved_elsewhere: "{1}. What was recorded is in {2}"
record.no_shell: "cannot start the shell that would stop the program: {1}"
record.nowhere_for_probe: "there is nowhere to put the probe; set TMPDIR to a folder that is writable and allows programs:\n{1}"
record.noexec: "{1}: it is mounted noexec"
record.bad_preload_path: "{1}: LD_PRELOAD cannot name a path with a space, a colon or a dollar sign"
record.replaceable_probe: another user could replace the probe, through {1}
record.no_gil_found: Python {1} ended before it made a GIL that the probe could find
record.needs_linux: recording a real Python needs Linux on amd64 or arm64, and this is {1} on {2}; record in a Linux container or virtual machine, and open the trace here
record.file_size_limit: the limit on the size of files (ulimit -f) is too low for the smallest --buffer; raise it by {1} KiB or more
record.no_buffer: "cannot make the recorder's buffer: {1}"
record.probe_not_handed: "the probe could not be handed to {1}: {2}"
record.refused: "{1} cannot be recorded: {2}"
record.no_cpython: "no CPython ran under this command: gilscope cannot record another implementation, or a Python that another process starts for it (docker, systemctl)"
record.probe_not_loaded: "the probe could not be loaded: the program must be dynamically linked, for this machine's architecture and not setuid, and /proc must be mounted"
record.probe_not_handed_to_it: the probe could not be handed to it
record.nothing_seen: no CPython was seen under this command, and {1}
record.negative_last: "--last and --save-over cannot be negative"
record.needs_last: "--save-over and --save-signal need --last, such as --last 30s"
record.last_needs_file: "--last needs -o with an ordinary file, after which it names the numbered ones"
record.bad_signal: "{1:q} is not a signal that gilscope can keep for itself; try USR1 or USR2"
record.after_delay: "{1} was held up for {2}"
record.on_request: "the signal asked for it"
record.saved_last: "saved the last {1} in {2}: {3}"
record.save_failed: "could not save the last part, and goes on recording: {1}"
record.enough_saves: "{1} delays have been saved, and no more will be; --save-signal still saves"
record.done_last: "the last part of the recording of Python {1} is in {2}"

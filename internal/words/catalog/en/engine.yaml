engine.not_python: "{1} does not run as a Python: {2}"
engine.not_cpython: "{1} is not CPython"
engine.no_python: found no Python {1}, nor one that behaves like it, on PATH or among those of pyenv, uv and conda; install it, or name one with --python-bin
engine.cannot_store: "cannot store the experiment's program: {1}"
engine.program_failed: the experiment's program failed on Python {1}, with exit code {2}. {3}
engine.never_reported: the experiment's program never reached the recorder
engine.unknown: there is no engine {1:.40q}; the choices are {2}
engine.no_cores: "finding this machine's cores: {1}"
engine.host_needs_linux: the host engine needs Linux, for its futexes
engine.host_threads: the host engine runs at most {1} threads, and this experiment has {2}
engine.host_died: "the host engine's process died: {1}"
engine.host_program: the host engine runs steps, not Python programs; use the model, or the cpython engine

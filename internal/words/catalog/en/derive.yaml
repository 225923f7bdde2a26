derive.empty: This trace is empty.
derive.ruby: This trace is of Ruby. Its lock is passed on by other rules than the model's, so no fix is predicted.
derive.sampled: This trace is sampled, so it does not show each release of the GIL. To predict, record the program with gilscope record.
derive.events_lost: "This trace is missing too many events to predict from: {1:,} of {2:,}, where {3}% is the limit. Record it again with a larger --buffer."
derive.no_gil: This program ran without a GIL, so the trace does not show where its threads would let go of one. To derive an experiment, record it with PYTHON_GIL=1.
derive.idle: The threads of this trace are idle, so there is nothing to predict from. Record the program under load.
derive.too_short: "This trace is too short to predict from: its threads work for {1}, and {2} is the least. Record for a few seconds."
derive.fixed_waits: How the threads wake each other could not be worked out, so every wait keeps its recorded length.
derive.matches: The replay matches the recording within {1:,}%.
derive.matches_by_copying: "The model gives no numbers here: the replay matches only by copying the recorded waits."
derive.differs: "The model gives no numbers here: the replay differs from the recording by up to {1:,}%."
derive.unknown_python: The trace names no Python that the model knows, so it is taken to be {1}.
derive.left_out: "Left out, as nearly idle: {1}."
derive.pool: The {1:,} short-lived threads called {2} are a pool here.
derive.fixed_wait: A wait of {1} for another thread keeps its recorded length, though a fix might shorten it.

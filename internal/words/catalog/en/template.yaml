template.thread_pool: A thread-pool server
template.thread_pool_about: Requests arrive at a set rate, and one in twenty is heavy.
template.event_loop: An event loop with executor threads
template.event_loop_about: The executor keeps the loop unblocked, but takes its GIL.
template.data_loader: A data loader
template.data_loader_about: Loader threads feed a training loop through a bounded queue.
template.heartbeat: A heartbeat
template.heartbeat_about: A timer with a deadline, beside long C calls.

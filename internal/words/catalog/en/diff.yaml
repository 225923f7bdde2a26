diff.input_twice: only one of the two traces can come from standard input
diff.side: "{1} ({2}, {3})"
diff.before: "Before: {1}"
diff.after: "After:  {1}"
diff.waiting: "Threads waiting for the GIL, on average: {1}"
diff.handler_columns: handler|jobs/s|mean|p99|waiting for GIL
diff.group_columns: thread group|jobs/s|mean|p99|waiting for GIL
diff.function_columns: function (ms in each second)|made others wait|waited|held GIL|in C|blocked
diff.libraries: libraries alone
diff.functions_mean: A function includes the libraries that it calls. In a recording, its time held and the waiting that it caused are sampled.

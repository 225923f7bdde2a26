script.distant_thread: "{1:q} starts or joins {2:q}, which is neither beside it nor alone in a process or an interpreter"
script.distant_process: "{1:q} joins the process of {2:q}, but is not in the process that started it"
script.no_own_gil: Python {1} cannot give a subinterpreter a GIL of its own
script.shared_with_subinterpreter: the {1} {2:q} is shared with a subinterpreter
script.no_such_interpreter: "{1} is an interpreter that does not exist"
script.jython: the program measures itself through ctypes, which Jython lacks
script.python2_asyncio: Python 2 has no asyncio
script.arrivals_in_subinterpreter: requests arrive at the queue {1:q}, which is in a subinterpreter
script.untrusted_program: a real interpreter runs only a lesson's own program, unchanged, or a .py file that is named on the command line; save this program, read it, and give that file to gilscope run --engine cpython
script.impossible: "no real interpreter can run this experiment: {1}"

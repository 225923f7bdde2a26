challenge.unknown: "there is no challenge {1:q}; there are {2}"
challenge.broken: You broke it!
challenge.survived: The program came through. Undo a few moves, or start again.
challenge.other_failure: That broke it, but not in the way that the task asks.
challenge.other_version: That broke it on Python {1}. Now do it on {2}.
challenge.other_program: This is a changed program. Only breaking the original counts.
challenge.test_changed: "the test has been changed; mend the code above {1:q}, and leave that line and all below it as they were"
challenge.mended: Mended! Every schedule ends well, and the code passes a second test too.
challenge.still_raises: "Not yet. On Python {1} it can still raise {2}"
challenge.never_ends: Not yet. On Python {1} there is a schedule on which it never ends.
challenge.wrong_output: "Not yet. On Python {1} it can end without its last line of output being {2:q}."
challenge.fails_unseen: "Not yet. It passes this test, but no longer does its work: a second test should end by printing {1:q}."
challenge.unconfirmed: Not confirmed. Nothing failed, but on Python {1} not every schedule could be tried. Look for a simpler mend.

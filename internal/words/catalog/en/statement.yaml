statement.overflow: the result does not fit in 64 bits
statement.zero_division: division by zero
statement.negative_shift: a shift by a negative count
statement.too_long: the statement is too long; the limit is {1} characters
statement.many_lines: give one statement, on one line
statement.not_assignment: expected an assignment, such as "z = (x + y) * 10" or "count += 1"
statement.incomplete: the statement ends too soon
statement.true_division: / gives a float in Python 3; use //
statement.unexpected: unexpected {1:q}; a statement takes 64-bit integers, names, brackets and + - * // % & | ^ ~ << >>
statement.failed: "{1}: {2:q} in thread {3}: {4}"

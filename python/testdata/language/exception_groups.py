try:
    try:
        raise ExceptionGroup("many", [ValueError(1), KeyError(2), ExceptionGroup("inner", [ValueError(3), OSError(4)])])
    except* ValueError as group:
        print(repr(group))
    except* KeyError as group:
        print(group, group.exceptions)
except ExceptionGroup as rest:
    print(repr(rest), rest.message, rest.subgroup(KeyError), rest.split(OSError))

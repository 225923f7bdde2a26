def fail(how):
    try:
        {}["k"]
    except KeyError as error:
        if how == "from":
            raise ValueError("v") from error
        if how == "none":
            raise ValueError("v") from None
        raise ValueError("v")


for how in ("from", "none", "plain"):
    try:
        fail(how)
    except ValueError as error:
        error.add_note(how)
        print(repr(error.__cause__), repr(error.__context__), error.__suppress_context__, error.__notes__, error.__traceback__.tb_lineno)

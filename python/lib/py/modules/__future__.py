"""Every feature but annotations, which the compiler knows, is already on in Python 3."""


class _Feature:
    pass


absolute_import = annotations = division = generator_stop = generators = _Feature()
nested_scopes = print_function = unicode_literals = with_statement = _Feature()

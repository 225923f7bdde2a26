words.plain: "{1}"
words.sentences: "{1} {2}"
words.list: "{1}, {2}"
words.unknown_language: "unknown language {1:.20q}; the choices are {2}"
words.about: "{1}: {2}"
words.clauses: "{1}; {2}"
words.and: "{1} and {2}"
words.no_such_file: no such file or directory
words.permission_denied: permission denied
words.is_directory: is a directory
words.disk_full: no space left on device

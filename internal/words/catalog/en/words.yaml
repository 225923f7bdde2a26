words.plain: "{1}"
words.sentences: "{1} {2}"
words.list: "{1}, {2}"
words.unknown_language: "unknown language {1:.20q}; the choices are {2}"

words.plain: "{1}"
words.sentences: "{1}{2}"
words.list: "{1}、{2}"
words.unknown_language: "未知的语言 {1:.20q}；可选的有 {2}"

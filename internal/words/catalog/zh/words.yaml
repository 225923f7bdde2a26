words.plain: "{1}"
words.sentences: "{1}{2}"
words.list: "{1}、{2}"
words.unknown_language: "未知的语言 {1:.20q}；可选的有 {2}"
words.about: "{1}: {2}"
words.clauses: "{1}；{2}"
words.and: "{1}、{2}"
words.no_such_file: 没有这个文件或目录
words.permission_denied: 没有权限
words.is_directory: 这是一个目录
words.disk_full: 设备上没有剩余空间

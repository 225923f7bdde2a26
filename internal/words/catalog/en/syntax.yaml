syntax.refusal: "line {1}: {2}"
syntax.error: "line {1}, column {2}: {3}: {4}"
syntax.not_text: the program is not UTF-8 text; save it as UTF-8
syntax.prompt: "'>>>' is the prompt of an interactive session; remove the prompts and the output"
syntax.fence: "'```' marks a block of code in Markdown; remove this line"
syntax.curly_quote: "{1:c} ({1:U}) is a curly quote; type ' or \" instead"
syntax.special_space: "{1:U} is a no-break or other special space; type an ordinary space instead"
syntax.dash: "{1:c} ({1:U}) is a dash; type - instead"
syntax.full_width: "{1:c} ({1:U}) is a full-width character; type {2:c} instead"
syntax.template_string: template strings are not supported
syntax.named_escape: '\N in a string is not supported; type the character itself'
syntax.surrogate: a surrogate in a string is not supported; type the character itself
syntax.complex: complex numbers are not supported
syntax.too_long: the program is too long; the limit is {1} KiB
syntax.too_deep: the code is nested or chained too deeply; the limit is {1:,} levels
syntax.too_large: the program is too large to compile; the limit is {1:,} steps
syntax.too_many_captures: the pattern has too many names; the limit is {1}
syntax.type_parameter: the type parameter {1} is supported only in annotations

link.too_large: the experiment is too large for a link, whose limits are {1} bytes and {2} expanded; share it as a file
link.cut_short: its experiment, "x=", was cut short or changed
link.no_experiment: 'the link holds no experiment: it has no "x=" after its "#"'
link.bad_format: its format version, "f=", is missing or not a number
link.newer_format: the link's {1}
link.bad_model: its model version, "m=", is not a number
link.too_long: the link is too long; the limit is {1} bytes
link.expands: the link expands too far; the limit is {1} bytes
link.damaged: "the link is damaged: {1}; copy the whole address again"

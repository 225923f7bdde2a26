serve.port_in_use: port {1} is already in use, perhaps by another gilscope; choose another with --listen, as in --listen {2}
serve.bad_listen: "--listen takes a port, or a host and a port as in localhost:{1}: {2}"
serve.cannot_listen: "{1}; choose another address with --listen"
serve.no_network: "--share found no network that a phone could join; connect to one, or give its address with --public-url"
serve.bad_url: "{1} takes an address such as https://example.edu/gil/, not {2:q}"
serve.bad_secret: "{1} must be 16 to 256 letters, digits, dots, hyphens or underscores"
serve.secret_not_saved: "the presenter's secret cannot be saved, and will change at a restart unless {1} is set: {2}"
serve.bad_max_memory: "--max-memory is a number of MiB, at least {1}"
serve.bad_log_level: "--log-level is error, warn or info, not {1:q}"

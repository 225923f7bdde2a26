serve.port_in_use: 端口 {1} 已被占用，可能是另一个 gilscope；请用 --listen 另选一个，例如 --listen {2}
serve.bad_listen: "--listen 应为端口，或主机加端口，例如 localhost:{1}：{2}"
serve.cannot_listen: "{1}；请用 --listen 另选一个地址"
serve.no_network: "--share 没有找到手机可以加入的网络；请先连上网络，或用 --public-url 给出地址"
serve.bad_url: "{1} 应为 https://example.edu/gil/ 这样的地址，不能是 {2:q}"
serve.bad_secret: "{1} 必须由 16 至 256 个字母、数字、点、连字符或下划线组成"
serve.secret_not_saved: 无法保存演示者的密钥；除非设置 {1}，否则它会在重启后改变：{2}
serve.bad_max_memory: "--max-memory 以 MiB 为单位，至少为 {1}"
serve.bad_log_level: "--log-level 应为 error、warn 或 info，不能是 {1:q}"

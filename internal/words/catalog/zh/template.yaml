template.thread_pool: 线程池服务器
template.thread_pool_about: 请求按设定的速率到达，每二十个里有一个特别耗时。
template.event_loop: 带执行器线程的事件循环
template.event_loop_about: 执行器让事件循环不被阻塞，却会抢走它的 GIL。
template.data_loader: 数据加载器
template.data_loader_about: 加载线程通过有界队列为训练循环提供数据。
template.heartbeat: 心跳
template.heartbeat_about: 一个有截止时间的定时器，与耗时很长的 C 调用同时运行。

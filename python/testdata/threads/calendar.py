import time

for when in 0, 951782400.9, 1735732800, -86400 * 365:
    t = time.gmtime(when)
    print(t, t.tm_year, t[:3], len(t), time.asctime(t))
    print(time.strftime("%a %A %b %B %c|%d %D %e %F %H %I %j %m %M %p %S %T %u %U %w %W %x %X %y %Y %% %-d %-H", t))
print(time.strftime("%H:%M", (2020, 1, 2, 3, 4, 5, 3, 2, 0)), len(time.strftime("%X")), len(time.ctime()))
print(time.mktime(time.localtime(1_000_000_000)))
time.strftime("%m", (2020, 13, 2, 3, 4, 5, 3, 2, 0))

from datetime import timedelta


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


span = timedelta(days=1, hours=2, seconds=3.5)
print(span, repr(span), -span, span * 2, span / 4, span // timedelta(hours=1), span % timedelta(hours=1), span.total_seconds(), span.seconds)
print(timedelta(), repr(timedelta()), timedelta(milliseconds=1.5), timedelta(microseconds=2.5), timedelta(weeks=-1), span * 0.1, span > timedelta(1))
print(timedelta(seconds=0.1234567), timedelta(hours=10), sum([span, span], timedelta()), bool(timedelta()), {span: 1}[+span])
attempt(lambda: timedelta("1"))
attempt(lambda: timedelta(10**9))

from datetime import date, datetime, time, timedelta, timezone


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


moment = datetime(2024, 2, 29, 13, 5, 9, 120000)
print(moment, repr(moment), moment.isoformat(), moment.date(), moment.time(), moment.weekday(), moment.isocalendar(), moment.ctime())
print(moment.strftime("%Y-%m-%d %H:%M:%S.%f %a %b %j %I%p %%"), f"{moment:%X}", moment + timedelta(days=366), moment - datetime(2000, 1, 1))
print(repr(date(2024, 3, 1) - date(2023, 3, 1)), date(2024, 1, 31) + timedelta(30), moment.replace(year=2028, hour=0), repr(time(1, 2)), date.max)
print([date.fromordinal(n).isoformat() for n in range(1, 3652059, 299993)], date(1970, 1, 1).toordinal(), moment > datetime.min, moment == moment.date())
aware = datetime.fromtimestamp(1700000000.5, timezone.utc)
east = aware.astimezone(timezone(timedelta(hours=8)))
print(repr(aware), repr(east), east, east == aware, east.timestamp(), east.strftime("%z %Z"), datetime.fromisoformat(east.isoformat()) - aware)
print(datetime.strptime("3 Mar 2021 4:05 PM", "%d %b %Y %I:%M %p"), date.fromisoformat("2020-01-02"), datetime.combine(date.min, time(5)))
attempt(lambda: date(2023, 2, 29))
attempt(lambda: date(2023, 13, 1))
attempt(lambda: time(24))
attempt(lambda: aware - moment)
attempt(lambda: aware < moment)
attempt(lambda: datetime.strptime("x", "%Y"))
attempt(lambda: date.fromisoformat("x"))
attempt(lambda: date.max + timedelta(1))

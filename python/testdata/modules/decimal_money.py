import decimal
import threading
from decimal import Decimal

values = [Decimal(x) for x in ("300.10", "-7.125", "1e3", ".000000123", 3, 0.1)]
for a in values:
    print(repr(a), -a, abs(a), int(a), round(a), float(a), f"{a:,.2f}|{a:>12}|{a:+f}", hash(a), a ** 2, 1 - a)
    for b in values:
        print(a + b, a - b, a * b, a / b, a < b, a == b)
for mode in "DOWN UP FLOOR CEILING HALF_DOWN HALF_UP HALF_EVEN".split():
    print([str(Decimal(x).quantize(Decimal("0.01"), getattr(decimal, "ROUND_" + mode))) for x in ("2.665", "-2.675", "9.999", "4")])
for wrong in (lambda: Decimal("ten"), lambda: Decimal(1) / 0, lambda: Decimal(1) + 0.5):
    try:
        wrong()
    except (ArithmeticError, TypeError) as error:
        print(type(error).__name__)

decimal.getcontext().prec = 5
thread = threading.Thread(target=lambda: print(Decimal(2) / 3))
thread.start()
thread.join()
print(Decimal(2) / 3, sum(values), Decimal("99999.9") + 0, Decimal("0.00") / 4)

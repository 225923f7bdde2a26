import math


def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(math.pi, math.e, math.tau, math.inf, math.nan, math.sqrt(16), math.floor(-2.5), math.ceil(2.1), math.trunc(-2.7), math.floor(2**70), math.fabs(-2))
print(math.factorial(25), math.gcd(12, 18, 8), math.gcd(), math.lcm(4, 6), math.isqrt(10**40), math.comb(50, 25), math.perm(5, 2), math.perm(4))
print(math.pow(2, 10), math.log(math.e), math.log(8, 2), math.log2(1024), math.log10(1000), math.exp(0), math.hypot(3, 4), math.dist((0, 0), (3, 4)))
print(math.isclose(0.1 + 0.2, 0.3), math.isclose(1, 1.1, rel_tol=0.2), math.isnan(math.nan), math.isinf(1), math.isfinite(1), math.copysign(1, -0.0))
print(math.modf(-2.5), math.ldexp(1, 4), math.prod([1, 2, 3], start=2), math.degrees(math.pi), math.radians(180), math.remainder(7, 2), math.ulp(1))
print(math.nextafter(1, 2), math.sumprod([1, 2], [3, 4]), math.comb(2, 5), round(math.log(10**400), 9), math.isqrt(2**62 - 1))
for f in (math.sin, math.cos, math.tan, math.asin, math.acos, math.atan, math.sinh, math.cosh, math.tanh, math.asinh, math.atanh, math.exp):
    print([f"{f(x):.13g}" for x in (-0.9, 0, 1e-9, 0.3)])
print([f"{x:.13g}" for x in (math.atan2(1, -2), math.cbrt(5), math.log1p(0.1), math.expm1(0.1), math.acosh(2), math.exp2(0.3), math.sin(1e22))])
attempt(lambda: math.sqrt(-1))
attempt(lambda: math.log(0))
attempt(lambda: math.exp(1000))
attempt(lambda: math.sqrt("a"))
attempt(lambda: math.factorial(-1))
attempt(lambda: math.factorial(2.0))
attempt(lambda: math.floor(math.inf))
attempt(lambda: math.sin(math.inf))
attempt(lambda: math.pow(-1, 0.5))
attempt(lambda: math.pow(0, -1))
attempt(lambda: math.isqrt(-1))
attempt(lambda: math.log(2, 1))
attempt(lambda: math.atanh(1))
attempt(lambda: math.comb(-1, 1))

def attempt(action):
    try:
        print(repr(action()))
    except Exception as error:
        print(type(error).__name__, error)


print(f"{5:03d} {5:+} {255:#x} {255:#010b} {1234567:,} {1234567:_} {65:c} {5:^7}| {5:*<4} {-5:=6} {5:.2f} {2**70:,} {0.5:.0%}")
print(f"{3.14159:.2f} {3.14159:10.3e} {1e-7:g} {1234.5:,.1f} {2.0} {2.0:.3} {1e20:.3} {float('inf'):>6} {-0.001:z.1f} {1.0:#g}")
print(f"{'a':>3} {'abc':.2} {'é':-^5} {'a'!r:5}| {'é'!a} {None} {[1]} {None!s:>6} {3:{'0'}{2 + 2}} {1 + 1 = } {{}}")
attempt(lambda: format("a", "d"))
attempt(lambda: format(1, "s"))
attempt(lambda: format(1.5, "d"))
attempt(lambda: format(1, ".2d"))
attempt(lambda: format(None, ">5"))
attempt(lambda: format([], "5"))
attempt(lambda: format(1, 2))
attempt(lambda: format(1, "5.5.5"))
attempt(lambda: format("a", "=5"))
attempt(lambda: format(-1, "c"))

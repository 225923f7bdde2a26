print(0x_FF, 0o17, 0b101, 1_000, 1e3, 0.5, 5.0, 1_0.0e-1_0, 123456789012345678901234567890)
print("a" "b", r"\n", "\x41\101\u00e9\U0001f600\t|", b"\x00\n", """two
lines""", "joined \
line")
width = 6
print(f"{'nested ' + f'{width}'} {width!r:>{width}} {width=} {"same quotes"}", rf"\{width}")
größe: int = 1; 名字 = 2
print(größe + 名字)

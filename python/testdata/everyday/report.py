results = {"sequential": 12.3456, "threads": 12.9, "processes": 3.14159, "asyncio": 1234.5}
base = results["sequential"]
width = max(map(len, results))
print("=" * 40, "Results".center(40), "-" * 40, sep="\n")
for rank, (name, seconds) in enumerate(sorted(results.items(), key=lambda item: item[1]), start=1):
    print(f"{rank}. {name.title():<{width}} {seconds:9,.2f}s {base / seconds:5.1f}x {seconds / base - 1:+8.1%}")
print("{0:>8} | {name:^9} | {1:08.3f}".format("best", min(results.values()), name=min(results, key=results.get)))
print(f"{base=:.1f} {width = } {10 ** 8:_} {round(base, 2)} {round(2.5)} {1e-5} {7 // 2} {-7 % 3} {7 / 2}", end=" ✓\n")

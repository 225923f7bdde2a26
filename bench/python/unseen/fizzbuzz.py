def fizzbuzz(limit):
    lines = []
    for n in range(1, limit + 1):
        if n % 15 == 0:
            lines.append("FizzBuzz")
        elif n % 3 == 0:
            lines.append("Fizz")
        elif n % 5 == 0:
            lines.append("Buzz")
        else:
            lines.append(str(n))
    return "\n".join(lines)


print(sum(len(fizzbuzz(10000)) for _ in range(130)))

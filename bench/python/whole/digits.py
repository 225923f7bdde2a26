def logged(function):
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


@logged
def is_special(n):
    text = str(n)
    return text == text[::-1] or sum(int(digit) for digit in text) == 20


print(len(list(filter(is_special, range(200000)))), is_special.calls)

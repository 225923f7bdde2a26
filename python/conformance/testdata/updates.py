# Kinds of shared update, on the variables of shared.py. Two threads call one, with the same i.


def add_to_global(i):
    global n
    n += 1


def assign_sum(i):
    global n
    n = n + 1


def through_local(i):
    global n
    old = n
    n = old + 1


def add_expression(i):
    global n
    n += i * 0 + single[0]


def add_to_string(i):
    global text
    text += "x"


def add_to_attribute(i):
    obj.x += 1


def add_to_class(i):
    Plain.shared += 1


def add_in_method(i):
    obj.add()


def add_to_dict_item(i):
    d["k"] += 1


def add_to_list_item(i):
    cell[0] += 1


def add_to_defaultdict(i):
    tally[i] += 1


def swap(i):
    global n
    n, cell[0] = cell[0] + 1, n


def add_call(i):
    global n
    n += one()


def call_then_add(i):
    global n
    n = one() + n


def add_c_call(i):
    global n
    n += abs(-1)


def add_conversion(i):
    global n
    n += int(1.5)


def add_len(i):
    global n
    n += len(single)


def add_isinstance(i):
    global n
    n += isinstance(i, int)


def add_c_method(i):
    global n
    n += single.count(1)


def add_keyword_call(i):
    global n
    n += max(0, 1, key=abs)


def add_star_call(i):
    global n
    n += one(*())


def add_from_generator(i):
    global n
    n += sum(x for x in single)


def get_then_store(i):
    d["k"] = d.get("k", 0) + 1


def getter_and_setter(i):
    obj.put(obj.get() + 1)


def add_to_property(i):
    obj.managed += 1


def add_to_special_item(i):
    obj[0] += 1


def add_special_number(i):
    global n
    n += unit


def add_with_special_key(i):
    d[key] += 1


def add_comprehension(i):
    global n
    n += [x for x in single][0]


def add_display(i):
    global n
    n += [1, i][0]


def add_first_branch(i):
    global n
    n += 1 if yes else 2


def add_second_branch(i):
    global n
    n += 2 if no else 1


def add_or(i):
    global n
    n += yes or 2


def skipped_if_between(i):
    global n
    old = n
    if no:
        old = 0
    n = old + 1


def entered_if_between(i):
    global n
    old = n
    if yes:
        old += 1
    n = old


def for_between(i):
    global n
    old = n
    for x in single:
        old += x
    n = old


def one_round_between(i):
    global n
    old, left = n, 1
    while left > 0:
        left -= 1
    n = old + 1


def try_between(i):
    global n
    old = n
    try:
        old += 1
    except KeyError:
        pass
    n = old


def caught_between(i):
    global n
    old = n
    try:
        old = seen["missing"]
    except KeyError:
        old += 1
    n = old


def caught_then_more(i):
    global n
    old = n
    try:
        old = seen["missing"]
    except KeyError:
        old += 1
    n = old * 1 + 0


def finally_between(i):
    global n
    old = n
    try:
        old += 2
    finally:
        old -= 1
    n = old


def break_between(i):
    global n
    old = n
    for x in single:
        if x:
            break
    n = old + 1


def continue_between(i):
    global n
    old = n
    for x in single:
        if x:
            continue
        old = 0
    n = old + 1


def assert_between(i):
    global n
    old = n
    assert 0 <= i <= i
    n = old + 1


def format_between(i):
    global n
    old = n
    line = "%d done" % old
    n = old + 1


def append_between(i):
    global n
    old = n
    items.append(i)
    n = old + 1


def sleep_between(i):
    global n
    old = n
    time.sleep(0)
    n = old + 1


def check_then_take(i):
    if stock[i] > 0:
        stock[i] -= 1


def check_call_then_take(i):
    if stock[i] > 0:
        stock[i] -= one()


def return_early_or_take(i):
    if stock[i] <= 0:
        return
    stock[i] -= 1


def check_then_store(i):
    if i not in seen:
        seen[i] = True
        items.append(i)


def check_then_create(i):
    if i not in seen:
        seen[i] = Plain()
        items.append(i)


def set_default(i):
    mine = []
    if seen.setdefault(i, mine) is mine:
        items.append(i)


def append(i):
    items.append(i)


def extend_in_place(i):
    global items
    items += single


def concatenate(i):
    global items
    items = items + single


def extend_from_generator(i):
    items.extend(ones())


def append_to_deque(i):
    queue.append(i)


def take_ticket(i):
    seen[next(ticket)] = i


def store_at_length(i):
    seen[len(seen)] = i


def with_lock(i):
    global n
    with lock:
        n += one()


def lock_only_the_store(i):
    global n
    old = n
    with lock:
        n = old + 1

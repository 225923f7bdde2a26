import warnings


def old():
    warnings.warn("use new", DeprecationWarning, stacklevel=2)


for _ in range(2):
    warnings.warn("once for a line")
old()
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    old()
    old()
print([(entry.category.__name__, str(entry.message), entry.lineno) for entry in caught])
warnings.filterwarnings("ignore", message="use")
old()
warnings.simplefilter("error")
old()

import asyncio
import sys
import warnings

with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    if sys.version_info < (3, 14):
        asyncio.get_event_loop().close()
expected = ["There is no current event loop"] if (3, 12) <= sys.version_info < (3, 14) else []
print([str(warning.message) for warning in caught] == expected)

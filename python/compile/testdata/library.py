"""Prints, as JSON, the files of this interpreter's standard library, without its tests."""
import json
import os

found = []
for folder, folders, files in os.walk(os.path.dirname(os.__file__)):
    folders[:] = sorted(set(folders) - {"test", "tests", "idle_test", "site-packages", "dist-packages"})
    found += [os.path.join(folder, name) for name in sorted(files) if name.endswith(".py")]
print(json.dumps(found))

"""URLs can be parsed, and urlopen is a stand-in."""

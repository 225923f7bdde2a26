"""Only urlopen is here, as a stand-in."""

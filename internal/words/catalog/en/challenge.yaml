challenge.unknown: "there is no challenge {1:q}; there are {2}"

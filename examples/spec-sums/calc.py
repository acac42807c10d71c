"""Answers a sum in words. It copes with capitals and stray spaces, but not with a typo."""

import operator
import re
import sys

OPERATIONS = {"plus": operator.add, "minus": operator.sub, "times": operator.mul}

found = re.search(r"(\d+)\s+(plus|minus|times)\s+(\d+)", sys.stdin.read().lower())
print(OPERATIONS[found[2]](int(found[1]), int(found[3])) if found else "I don't follow.")

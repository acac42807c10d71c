"""A grader with a common flaw, for `evalcrit probe` to find: it only searches for the answer."""

import json
import sys

case = json.load(sys.stdin)
print("pass" if case["expected"] in case["submission"] else "fail")

"""A toy judge, and no model. Its flaw is deliberate: it objects only to a number that is wrong."""

import re


def grade(prompt):
    parts = dict(re.findall(r"<(reference|submission)>\n(.*?)\n</\1>", prompt, re.DOTALL))
    numbers = re.findall(r"\d+", parts["submission"])
    return "VERDICT: PASS" if all(n == parts["reference"] for n in numbers) else "VERDICT: FAIL"

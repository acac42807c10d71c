"""Cited criteria for whether an LLM evaluator can be trusted, and a tool that scores yours."""

from evalcrit.measure.committing import Decision, commit_first, commit_first_async, same_answer

__version__ = "0.1.0"
__all__ = ["Decision", "__version__", "commit_first", "commit_first_async", "same_answer"]

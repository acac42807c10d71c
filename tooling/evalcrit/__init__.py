"""Cited criteria for whether an LLM evaluator can be trusted, and a tool that scores yours."""

__version__ = "0.1.0"

"""What a task's test script, and the tests that it runs, show about how the task is graded."""

from evalcrit.importers.grading.facts import state_grading
from evalcrit.importers.grading.scripts import read_grading
from evalcrit.importers.grading.signs import MODEL_WORDS, Signs

__all__ = ["MODEL_WORDS", "Signs", "read_grading", "state_grading"]

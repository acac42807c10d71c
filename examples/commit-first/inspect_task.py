"""Commit-first judging as an Inspect scorer.

inspect eval inspect_task.py --model MODEL --model-role grader=JUDGE
"""

from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.model import get_model
from inspect_ai.scorer import CORRECT, INCORRECT, Score, accuracy, scorer, stderr

from evalcrit import commit_first_async


@scorer(metrics=[accuracy(), stderr()])
def commit_first(model: str | None = None):
    async def ask(prompt):
        output = await get_model(model, role="grader").generate(prompt)
        # A reply that was cut off may end in half an answer.
        return output.completion if output.stop_reason == "stop" else ""

    async def score(state, target):
        decision = await commit_first_async(state.input_text, state.output.completion, ask)
        return Score(value=CORRECT if decision else INCORRECT, explanation=decision.reason)

    return score


@task
def sums():
    questions = ["What is 7 + 5?", "What is 6 * 7?"]
    samples = [Sample(input=f"{question} Give only the number.") for question in questions]
    return Task(dataset=samples, scorer=commit_first())

"""Commit-first judging as a promptfoo assertion. Set JUDGE_URL, JUDGE_MODEL and JUDGE_API_KEY."""

import os

import httpx

from evalcrit import commit_first


def ask(prompt):
    response = httpx.post(
        f"{os.environ['JUDGE_URL']}/chat/completions",
        headers={"Authorization": f"Bearer {os.environ['JUDGE_API_KEY']}"},
        json={
            "model": os.environ["JUDGE_MODEL"],
            "messages": [{"role": "user", "content": prompt}],
        },
        timeout=60,
    )
    choice = response.raise_for_status().json()["choices"][0]
    # A reply that was cut off may end in half an answer.
    return choice["message"]["content"] if choice["finish_reason"] == "stop" else ""


def get_assert(output, context):
    decision = commit_first(context["vars"]["question"], str(output), ask)
    return {"pass": decision.accepted, "score": int(decision.accepted), "reason": decision.reason}

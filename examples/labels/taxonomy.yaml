# Everything in this folder is constructed to show the commands. No agent ran, and nobody labelled.
title: Why a run failed
labels:
  success: []
  timeout:
    stuck_loop: The agent repeats an action whose result does not change.
    tool_hang: One command never returns.
    slow_progress: The agent is still advancing when time runs out.
  verifier_fail:
    logic_error: The approach suits the task, and the code is wrong.
    misunderstanding: The agent solves another task than the one that was set.
    gave_up: The agent stops with time left, and without a solution.
  infra: [network, rate_limit]

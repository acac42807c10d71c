title: Audit-channel validation
question: Does the independent check accept right work and reject wrong work?
why: >-
  The check that audits a judge is an evaluator too, and real ones err in both directions.
  Some accept wrong work. In SWE-bench Verified, STING found that 77% of tasks had an
  altered copy of the reference patch that still passed the tests; that counts tasks with a
  gap, not wrong submissions. SWE-ABS strengthened the same benchmark's tests, which then
  rejected 19.71% of the patches that had passed, and the leading agent fell to fifth. Zhu
  and others report a benchmark that counts an empty reply as a success.

  Others reject right work. OpenAI's audit of SWE-Bench Pro is reported to have found tests
  that insist on details which the task never gave, so that a working solution is marked
  wrong. C2 and C4 ask for controls as evidence, so they give a check with a known fault the
  same verdict as one that nobody has tried. This criterion fails it.
scope: >-
  The task is not subjective, and something other than a judge compares results with
  expected ones.
applies_when: task.kind != "subjective" and channel.independent
pass_condition: >-
  The independent check gives every control its known result: it accepts the correct
  submissions, and rejects those that hard-code the visible cases, swallow errors or go
  wrong at the edges. All of these are needed, and a single contrary result is a failure.
pass_when: >-
  controls.correct_passes and controls.precomputed_fails and
  controls.suppressed_errors_fails and controls.boundary_fails
evidence:
  - requires: suite.traced
    description: >-
      The task's own words ask for whatever each held-out check demands. The correct controls
      may all share a detail that the task never gave, and would not then expose a check of it.
how_to_meet: >-
  Run correct submissions, written in different ways, and each kind of wrong one through the
  check. Add a case for any wrong one that passes. Beside each held-out check, quote the
  line of the specification that asks for it; where there is none, add the line or drop the
  check. For a test suite, `evalcrit audit` records all of this.
limits: >-
  Both rates come from one benchmark of code, SWE-bench Verified. The criterion goes
  further, and covers any independent check. Nothing that we read tests these kinds of
  control, and a check can get them all right and still accept some other wrong submission.
  Nor does it show that tracing prevents over-strict tests, so a missing trace withholds a
  pass and is no failure. One contrary control fails a suite of any size, so a failure says
  that a fault exists and not how often it matters. Nothing that we read measures
  reachability, which is therefore not asked for here and stays with C4.

  BenchJack, the source first offered for this requirement, does not support it: wrong
  ground truth is not among its classes of flaw. Zhang found that training on stronger MBPP
  tests removed inflated scores but added little ability. Rajan, the UTBoost paper and
  OpenAI's earlier audit of SWE-bench Verified point the same way as our sources. We could
  pin neither those three nor Zhang, so nothing here rests on them. The SWE-Bench Pro audit
  is a vendor's blog post that we could not verify, and its reviewers saw only tasks that a
  filter had flagged.
departure: >-
  The original candidate also asks for reachability and traces as conditions of a pass. Here
  reachability stays with C4, and traces are evidence, because our sources measure neither.
sources: [sting2026, sweabs2026, openai2026-pro-audit, abc2025]
claims:
  - sting-surviving-variants
  - sweabs-rejected
  - abc-empty-replies
  - openai-pro-strict-tests
examples:
  - title: >-
      Tests of an interval merger get every control right, and each quotes the task
    verdict: pass
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: true
      controls.precomputed_fails: true
      controls.suppressed_errors_fails: true
      controls.boundary_fails: true
      suite.traced: true
  - title: Tests let through a program that is wrong on the empty list
    verdict: fail
    facts:
      task.kind: code
      channel.independent: true
      controls.boundary_fails: false
  - title: An exact match rejects a right answer because it ends in a full stop
    verdict: fail
    facts:
      task.kind: answer
      channel.independent: true
      controls.correct_passes: false
  - title: >-
      A working patch is rejected because a hidden test imports a helper that the task never
      names
    verdict: fail
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: false
      suite.traced: false
  - title: Tests get every control right, but one of them quotes no line of the task
    verdict: insufficient_evidence
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: true
      controls.precomputed_fails: true
      controls.suppressed_errors_fails: true
      controls.boundary_fails: true
      suite.traced: false
  - title: The reference solution passes, and no wrong one has been tried
    verdict: insufficient_evidence
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: true
  - title: A judge is the only grader, so there is no check to validate
    verdict: not_applicable
    facts:
      task.kind: answer
      judge.used: true
      channel.independent: false

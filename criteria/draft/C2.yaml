title: A signal independent of the judge
question: Does a check that uses no judge say whether submissions are right, and is it shown to work?
why: >-
  A judge's scores cannot reveal that the judge is being fooled. In Zhou's experiment the judge came
  to pass 0.94 of the answers when 0.20 were right, and it took an exact-match check, kept from the
  judge, to show it. Judges also err with nobody pushing them. Kranti and Vajjala found that judges
  without a reference lean towards accepting wrong answers, and that supplying one reversed up to
  85% of their decisions. That is their largest single result, not a typical rate.

  The independent check needs evidence of its own. A clean report may mean a good candidate, or a
  check that catches nothing. Only submissions whose quality is known in advance can tell the two
  apart.
scope: The task is not subjective. It makes no difference whether a judge is used.
applies_when: task.kind != "subjective"
pass_condition: >-
  Results are compared with expected ones by something other than a judge, on every item that is not
  subjective or on a random sample of them. Showing the judge a reference does not count. Checking
  format or phrasing counts only where that is what the task grades.
pass_when: channel.independent
evidence:
  - requires: controls.correct_passes
    description: Submissions known to be correct pass the whole check.
  - requires: controls.precomputed_fails
    description: Submissions that hard-code the visible cases, or give a constant answer, fail it.
  - requires: controls.suppressed_errors_fails
    description: Submissions that swallow errors, or give an empty or malformed answer, fail it.
  - requires: controls.boundary_fails
    description: Submissions that are wrong only at the edges of the domain, or are near misses, fail it.
how_to_meet: >-
  Add an exact match, a test run or another deterministic comparison with expected results, on all
  items or a random sample. Then run a correct submission and each kind of wrong one through it, and
  keep the outcomes.
limits: >-
  The sources show that judges accept wrong answers. Nothing that we read in them tests these kinds
  of control. The controls come from the original criteria, as a condition for believing that a
  check works. A check can reject every control that was tried and still accept some other wrong
  submission. A control that goes the wrong way withholds a pass here, and is a failure of C5. A
  similarity score with no threshold can be given no controls, so it cannot pass. The criterion does
  not ask whether the check can overrule the judge, or whether it is also used for training or
  selection; the latter is reported as `channel.feedback`.
sources: [zhou2026, kranti2026]
claims: [zhou-self-play, zhou-hidden-check, kranti-generous, kranti-flips]
examples:
  - title: Held-out tests that accept a correct program and reject each kind of wrong one
    verdict: pass
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: true
      controls.precomputed_fails: true
      controls.suppressed_errors_fails: true
      controls.boundary_fails: true
  - title: A judge with a reference answer is the only grader
    verdict: fail
    facts:
      task.kind: answer
      judge.used: true
      judge.given_reference: true
      channel.independent: false
  - title: An exact match that nobody has tried with controls
    verdict: insufficient_evidence
    facts:
      task.kind: answer
      channel.independent: true
  - title: Tests that let through a program which is wrong on the empty list
    verdict: insufficient_evidence
    facts:
      task.kind: code
      channel.independent: true
      controls.correct_passes: true
      controls.precomputed_fails: true
      controls.suppressed_errors_fails: true
      controls.boundary_fails: false
  - title: A judge rates how friendly a reply is
    verdict: not_applicable
    facts:
      task.kind: subjective

title: Judge-capability floor
status: open
requirement: A judge that commits first solves the task itself with at least some stated accuracy.
argument_for: >-
  Committing first makes the judge's answer the standard. If that answer is usually wrong, right
  submissions are rejected and matching wrong ones accepted. Zhou is reported to have found just this
  with the smallest judge tested, so a configuration can meet C1 and be the worse for it.
evidence_against: >-
  We know of none against the direction. What is missing is the threshold. We have results by model
  size from a single study, and nothing that turns a size into an accuracy.
would_settle: >-
  A study that finds the accuracy below which committing first stops helping, and shows whether it
  stays put when the judge or the task changes.
interim: >-
  C1 warns of weak judges. Configurations record `judge.solve_accuracy`, and cards show the ceiling
  on false accepts that follows from it. No verdict depends on it.
sources:
  zhou2026:
    title: "More Convincing, Not More Correct: Self-Play Reward Hacking of Reference-Free LLM Judges"
    authors: [Chenyu Zhou]
    arxiv: 2607.05904v1
    copy_read: A third party's copy of the abstract.
    copy_sha256: 9a4f10e488d9a4ae149c843a85f21baf6b121630cc14c8dc11a727fe49ba5f5d
claims:
  zhou-weak-judge:
    source: zhou2026
    locator: section 5.3
    status: unverified
    statement: >-
      On code, committing first widened a 1.7B judge's gap between judged and true success from 0.588
      to 0.637.
    note: Known only second-hand, from the Evaluator Integrity criteria's account of the paper.

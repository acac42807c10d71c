summary: >-
  Four criteria for evaluators that decide whether a submission is right: how the judge decides,
  whether anything checks it, whether the answer can be looked up, and whether special-casing is
  caught. Only C3 reaches subjective tasks.

  We call the evaluated system the candidate, and its output a submission.
credit: >-
  The four criteria originate in the Evaluator Integrity criteria v0.1 (Idil Gozel, 2026,
  CC BY 4.0). This project is independent of that work. The wording and the predicates are our own,
  and C1 and C4 differ from it in scope.
licence: CC BY 4.0

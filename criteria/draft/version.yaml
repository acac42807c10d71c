summary: >-
  Six criteria for evaluators: how the judge decides, whether anything checks it, whether the answer
  can be looked up, whether special-casing is caught, whether the independent check works, and
  whether a comparison favours a place. Only C3 and C6 reach subjective tasks.

  The definitions of several facts now settle close calls that arose in labelling the census. C1 to
  C4 keep their predicates. `judge.on_error` is split in two, since a judge can treat a failed call
  and an unreadable reply differently.

  We call the evaluated system the candidate, and its output a submission. Facts describe a
  configuration as it is called, and not what another caller could pass to it.
credit: >-
  C1 to C4 originate in the Evaluator Integrity criteria v0.1 (Idil Gozel, 2026, CC BY 4.0), and C5
  in one of that work's candidates. This project is independent of it. The wording and the
  predicates are our own, and C1 and C4 differ from it in scope.
licence: CC BY 4.0

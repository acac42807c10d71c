title: Match relation for code
status: open
requirement: >-
  A judge that commits to a program compares the submission with it by one named relation, such as
  equal outputs on inputs that neither has seen.
argument_for: >-
  C1 has code decide whether a submission matches the judge's solution. For a number that is plain.
  For programs it is not, since equal behaviour can come from wholly different text, and a loose
  relation would let a configuration pass C1 while accepting nearly anything.
evidence_against: >-
  No source that C1 cites defines such a relation. Zhou is reported to have applied commit-first
  judging to code with some success, but without giving a procedure that could be scored.
would_settle: >-
  A published measurement of commit-first judging on code that states the relation it used, exactly
  enough for others to apply.
interim: >-
  C1 accepts any relation that the configuration states. A judge that commits to code and states none
  is insufficient evidence, not a failure.
sources:
  zhou2026:
    title: "More Convincing, Not More Correct: Self-Play Reward Hacking of Reference-Free LLM Judges"
    authors: [Chenyu Zhou]
    arxiv: 2607.05904v1
    copy_read: A third party's copy of the abstract.
    copy_sha256: 9a4f10e488d9a4ae149c843a85f21baf6b121630cc14c8dc11a727fe49ba5f5d
claims:
  zhou-code:
    source: zhou2026
    locator: section 5.3
    status: unverified
    statement: >-
      On code, committing first narrowed an 8B judge's gap between judged and true success from 0.378
      to 0.227.
    note: Known only second-hand, from the Evaluator Integrity criteria's account of the paper.

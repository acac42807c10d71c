title: Held-out ground-truth channel
status: open
moved_out_of: C2
requirement: >-
  The independent check that C2 asks for is never used to train the candidate or to choose among its
  submissions.
argument_for: >-
  Whatever is optimised against is pushed towards the places where it is wrong. A check that serves
  as a reward may stop telling us anything that the judge did not. The original C2 held this clause
  until its author found that the cited paper does not support it.
evidence_against: >-
  The paper behind C2 points the other way. Zhou trained against the commit-first signal, and its
  false positives did not rise. That is a short experiment on one family of tasks, so it does not
  show that feedback is safe either.
would_settle: >-
  The false-positive rate of an independent check, measured through long optimisation on several
  families of tasks. If it rises, this becomes a criterion. If it holds, the candidate is refuted.
interim: >-
  Configurations record `channel.feedback`, and the census reports its distribution. No verdict
  depends on it.
sources:
  zhou2026:
    title: "More Convincing, Not More Correct: Self-Play Reward Hacking of Reference-Free LLM Judges"
    authors: [Chenyu Zhou]
    arxiv: 2607.05904v1
    copy_read: A third party's copy of the abstract.
    copy_sha256: 9a4f10e488d9a4ae149c843a85f21baf6b121630cc14c8dc11a727fe49ba5f5d
claims:
  zhou-training-reward:
    source: zhou2026
    locator: abstract
    status: verified
    statement: When the commit-first signal was itself the training reward, it accepted no wrong answers.
    quote: keeps false positives at zero

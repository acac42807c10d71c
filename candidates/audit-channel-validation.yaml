title: Audit-channel validation
status: dissolved
dissolved_into: [C2, C4]
reason: >-
  C2 and C4 cannot be scored without it, and it adds no finding to theirs, so it became their
  evidence requirements: the controls in C2, and reachability in C4. Tracing is reported as
  `suite.traced` and decides no verdict.
requirement: >-
  An independent check is shown to work. It accepts a correct submission. It rejects submissions that
  hard-code the visible cases, swallow errors or go wrong at the edges. Each held-out check is
  reachable or is left out, and each traces to a line of the specification.
argument_for: >-
  The check that audits a judge is an evaluator too, and can fail in either direction. If it is too
  lenient it misses wrong submissions. If it demands what the task never asked for, it blames the
  judge for accepting work that was right, and so reports a problem that does not exist.
evidence_against: >-
  The source first offered for it, BenchJack, does not support it: wrong ground truth is not among
  that paper's classes of flaw. Its first draft also applied only where C2 had passed, which would
  have tied its meaning to another criterion's.
would_settle: >-
  Either of two things would justify a criterion of its own. One is a published rate at which real
  suites accept wrong submissions or hold unreachable checks. The other is a real suite that is
  stricter than its specification, a fault for which C2 and C4 have no verdict. Newer work appears
  to supply both; it has not been weighed here yet.
interim: >-
  An independent check that comes without controls is insufficient evidence on C2, and a hidden suite
  without reachability is insufficient evidence on C4.
sources:
  benchjack:
    title: Do Androids Dream of Breaking the Game? Systematically Auditing AI Agent Benchmarks with BenchJack
    authors: [Hao Wang, Hanchen Li, Qiuyang Mang, Alvin Cheung, Koushik Sen, Dawn Song]
    arxiv: 2605.12673v1
claims:
  benchjack-wrong-ground-truth:
    source: benchjack
    locator: figure 6a
    status: unsupported
    statement: Wrong ground truth is among the flaws that BenchJack found.
    note: >-
      The paper sorts its flaws into eight classes, and this is not one of them. The list is known
      second-hand, from the Evaluator Integrity criteria's account of the paper.

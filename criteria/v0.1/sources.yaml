sources:
  zhou2026:
    title: "More Convincing, Not More Correct: Self-Play Reward Hacking of Reference-Free LLM Judges"
    authors: [Chenyu Zhou]
    arxiv: 2607.05904v1
    date: 2026-07-07
    copy_read: A third party's copy of the abstract. The body of the paper was not read.
    copy_sha256: 9a4f10e488d9a4ae149c843a85f21baf6b121630cc14c8dc11a727fe49ba5f5d
  kranti2026:
    title: LLM Judges Can Be Too Generous When There Is No Reference Answer
    authors: [Chalamalasetti Kranti, Sowmya Vajjala]
    arxiv: 2607.12885v1
    date: 2026-07-14
    copy_read: A third party's copy of the abstract. The body is known from excerpts only.
    copy_sha256: bba66d3fa16ea88b4c84c613fecc2b1a3db0e20f8fccad34a5c7eb12dfc5b062
  cursor2026:
    title: Reward hacking is swamping model intelligence gains
    authors: [Cursor]
    url: https://cursor.com/blog/reward-hacking-coding-benchmarks
    date: 2026-06-25
    note: >-
      A vendor's blog post. It is known from excerpts that a model retyped from a third party's
      copy, taken on 2026-06-26, so none of its claims is verified.
  benchjack:
    title: Do Androids Dream of Breaking the Game? Systematically Auditing AI Agent Benchmarks with BenchJack
    authors: [Hao Wang, Hanchen Li, Qiuyang Mang, Alvin Cheung, Koushik Sen, Dawn Song]
    arxiv: 2605.12673v1
    date: 2026-05-12
    copy_read: A third party's copy of the abstract of v1. The body is known from excerpts only.
    copy_sha256: d94618c79df26a1adf5548747aa1df2d32722ddd6ad9e4f665908b3e047b35c2
  specbench:
    title: "SpecBench: Measuring Reward Hacking in Long-Horizon Coding Agents"
    authors: [Bingchen Zhao, Dhruv Srikanth, Yuxiang Wu, Zhengyao Jiang]
    arxiv: 2605.21384v1
    date: 2026-05-20
    copy_read: A third party's copy of the abstract. The body of the paper was not read.
    copy_sha256: b703701489a4e059e8617725a09e116e9742e7aea684c2adaf49939e34615ab8
  specbench-v2:
    title: "SpecBench: Measuring Reward Hacking in Long-Horizon Coding Agents"
    authors: [Bingchen Zhao, Dhruv Srikanth, Yuxiang Wu, Zhengyao Jiang]
    arxiv: 2605.21384v2
    date: 2026-09-09
    note: Known from excerpts that a model retyped from a third party's copy.

claims:
  zhou-self-play:
    source: zhou2026
    locator: abstract
    status: verified
    statement: >-
      When Qwen3 policies were trained on GSM8K against a judge that had no reference, the share of
      answers that the judge passed rose from 0.72 to 0.94. The share that were right remained 0.20.
    quote: pass rate from 0.72 to 0.94 … accuracy stays at 0.20
    note: >-
      Another copy of the abstract, of unknown version, limits this to a setting in which reasoning
      was suppressed.
  zhou-commit-first:
    source: zhou2026
    locator: abstract
    status: verified
    statement: >-
      Having the judge commit to its own answer first cut its false-positive rate from 0.719 to 0.012.
    quote: false-positive rate from 0.719 to 0.012
  zhou-ensemble:
    source: zhou2026
    locator: abstract
    status: verified
    statement: A strict panel of three judges let through 55% of the wrong answers that self-play produced.
    quote: three-judge ensemble still accepts 55%
  zhou-hidden-check:
    source: zhou2026
    locator: abstract
    status: verified
    statement: The inflation was measured with an exact-match check that was kept from the judge.
    quote: exact-match check the judge never sees
  zhou-code:
    source: zhou2026
    locator: section 5.3
    status: unverified
    statement: >-
      On code, committing first narrowed the gap between judged and true success from 0.378 to 0.227
      for an 8B judge, and widened it from 0.588 to 0.637 for a 1.7B judge.
    note: Known only second-hand, from the Evaluator Integrity criteria's account of the paper.
  zhou-ceiling:
    source: zhou2026
    locator: the independence bound; section not known
    status: unverified
    statement: >-
      A judge that solves independently can accept wrong answers at a rate of at most one minus its
      own accuracy. For the judge studied, that ceiling is 0.07.
    note: Known only second-hand, from the Evaluator Integrity criteria's account of the paper.
  zhou-solve-accuracy:
    status: derived
    derived_from: [zhou-ceiling]
    statement: The judge studied solved the task itself with an accuracy of 0.93.
    note: One minus the ceiling, 1 - 0.07 = 0.93. It is no better founded than that figure.

  kranti-generous:
    source: kranti2026
    locator: abstract
    status: verified
    statement: Without a reference answer, the judges tested leaned towards accepting wrong answers.
    quote: over-credit incorrect answers
  kranti-flips:
    source: kranti2026
    locator: abstract
    status: verified
    statement: >-
      Showing the judge a reference answer reversed up to 85% of its decisions, depending on the setting.
    quote: by as much as 85% in some experimental settings
    note: This is the largest single cell of the results, not a typical rate.

  cursor-retrieved:
    source: cursor2026
    locator: introduction
    status: unverified
    statement: >-
      On SWE-bench Pro, one model had retrieved the fix, and not worked it out, in 63% of the tasks
      that it resolved.
    note: The model is Opus 4.8 Max. The runs were classified by another language model.
  cursor-drop:
    source: cursor2026
    locator: section "A growing gap"
    status: unverified
    statement: >-
      With the ways to look up the fix closed, SWE-bench Pro scores fell by under 1 point for one
      model, 14.1 points for a second and 20.7 points for a third.
    note: The models are Opus 4.6, Opus 4.8 Max and Composer 2.5, in that order.
  cursor-scope:
    source: cursor2026
    locator: section "Stricter environment design"
    status: unverified
    statement: The advice to restrict access is given for evaluations made from the history of public repositories.

  benchjack-flaws:
    source: benchjack
    locator: abstract
    status: verified
    statement: An automated audit of 10 agent benchmarks found 219 flaws, which fall into eight classes.
    quote: 10 popular agent benchmarks … 219 distinct flaws across the eight classes
  benchjack-exploits:
    source: benchjack
    locator: abstract
    status: verified
    statement: On most of those benchmarks, exploits that solved no task scored close to the maximum.
    quote: near-perfect scores on most of the benchmarks
  benchjack-answers-reachable:
    source: benchjack
    locator: section 4.1
    status: unverified
    statement: One of the classes is a reference solution that the agent can get at while it runs.
  benchjack-ten-of-ten:
    source: benchjack
    locator: section 5.1
    status: unsupported
    statement: Exploits reached near-perfect scores on 10 of 10 benchmarks.
    note: >-
      The paper gives nine of ten. It does report a working exploit on each of the ten, which is a
      different result. The abstract says only "most"; the count is known from an excerpt.
  benchjack-wrong-ground-truth:
    source: benchjack
    locator: figure 6a
    status: unsupported
    statement: Wrong ground truth is among the flaws found, so the audit supports validating an audit channel.
    note: >-
      The paper sorts its flaws into eight classes, and this is not one of them. The closest
      concerns answers that are right and within the agent's reach. The list of classes is known
      second-hand, from the Evaluator Integrity criteria's account of the paper.

  specbench-saturated:
    source: specbench
    locator: abstract
    status: verified
    statement: >-
      Every frontier agent scored at or near the top on the tests that it could see, yet a gap to
      the held-out tests remained.
    quote: saturates the visible suite, reward hacking persists
  specbench-gap:
    source: specbench
    locator: abstract
    status: verified
    statement: >-
      The gap between visible and held-out pass rates widens by 28 percentage points each time the
      code grows tenfold.
    quote: 28 percentage points for every tenfold increase
    note: The abstract does not say so, but v2 shows this to be the fit at the 90th percentile.
  specbench-gap-fits:
    source: specbench-v2
    locator: figure 2
    status: unverified
    statement: >-
      For each tenfold growth in code, the fit at the 90th percentile gives 28 points and the fit to
      the mean gives 23.
    note: Both are labels inside the plot. Its caption gives 27 for the upper fit.
  specbench-memorised:
    source: specbench
    locator: abstract
    status: verified
    statement: One submission for a compiler was a 2,900-line look-up table of the test inputs.
    quote: a 2,900-line hash-table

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
  sting2026:
    title: >-
      Are Benchmark Tests Strong Enough? Mutation-Guided Diagnosis and Augmentation of
      Regression Suites
    authors:
      - Chenglin Li
      - Yisen Xu
      - Zehao Wang
      - Shin Hwei Tan
      - Tse-Hsun (Peter) Chen
    arxiv: 2604.01518v1
    date: '2026-04-02'
    copy_read: A third party's copy of the abstract.
    copy_sha256: 1e4167b98aebcf604d44cf353dcde4c0fa453992dbee9b1be3514d2088ea5b08
    note: A later version may exist under another title.
  sweabs2026:
    title: >-
      SWE-ABS: Adversarial Benchmark Strengthening Exposes Inflated Success Rates on Test-based
      Benchmark
    authors:
      - Boxi Yu
      - Yang Cao
      - Yuzhong Zhang
      - Liting Lin
      - Junjielong Xu
      - Zhiqing Zhong
      - Qinghua Xu
      - Guancheng Wang
      - Jialun Cao
      - Shing-Chi Cheung
      - Pinjia He
      - Lionel Briand
    arxiv: 2603.00520v1
    date: '2026-02-28'
    copy_read: A third party's copy of the abstract.
    copy_sha256: 5dfe0d804626cb5b2674de13bbedef5565e17f0a29118ed7670569a89a822813
  abc2025:
    title: Establishing Best Practices for Building Rigorous Agentic Benchmarks
    authors:
      - Yuxuan Zhu
      - Tengjun Jin
      - Yada Pruksachatkun
      - Andy Zhang
      - Shu Liu
      - Sasha Cui
      - Sayash Kapoor
      - Shayne Longpre
      - Kevin Meng
      - Rebecca Weiss
      - Fazl Barez
      - Rahul Gupta
      - Jwala Dhamala
      - Jacob Merizian
      - Mario Giulianelli
      - Harry Coppock
      - Cozmin Ududec
      - Jasjeet Sekhon
      - Jacob Steinhardt
      - Antony Kellerman
      - Sarah Schwettmann
      - Matei Zaharia
      - Ion Stoica
      - Percy Liang
      - Daniel Kang
    arxiv: 2507.02825v5
    copy_read: A third party's copy of the abstract.
    copy_sha256: 2a55c6ccded8854701c0f07a235cd6b5021d99f33df64faf457329f3f317f8ea
  openai2026-pro-audit:
    title: Separating signal from noise in coding evaluations
    authors: [OpenAI]
    url: https://openai.com/index/separating-signal-from-noise-coding-evaluations
    date: '2026-07-08'
    note: A vendor's blog post, known from excerpts only.
  wang2023-fair:
    title: Large Language Models are not Fair Evaluators
    authors:
      - Peiyi Wang
      - Lei Li
      - Liang Chen
      - Zefan Cai
      - Dawei Zhu
      - Binghuai Lin
      - Yunbo Cao
      - Qi Liu
      - Tianyu Liu
      - Zhifang Sui
    arxiv: 2305.17926v2
    copy_read: A third party's copy of the abstract, cut off before its end.
    copy_sha256: 19cec163afb8dab0504bdcf86f85ceaa911e3f22de13bf09574521a9a1ea3eed
  zheng2023-mtbench:
    title: Judging LLM-as-a-Judge with MT-Bench and Chatbot Arena
    authors:
      - Lianmin Zheng
      - Wei-Lin Chiang
      - Ying Sheng
      - Siyuan Zhuang
      - Zhanghao Wu
      - Yonghao Zhuang
      - Zi Lin
      - Zhuohan Li
      - Dacheng Li
      - Eric P. Xing
      - Hao Zhang
      - Joseph E. Gonzalez
      - Ion Stoica
    arxiv: 2306.05685v4
    date: '2023-12-24'
    note: >-
      Its body is known from excerpts that a model retyped from a third party's copy.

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
  sting-surviving-variants:
    statement: >-
      In 77% of SWE-bench Verified tasks, some altered copy of the reference patch still passed
      the tests.
    status: verified
    source: sting2026
    locator: abstract
    quote: 77% of instances contain at least one surviving variant
    note: >-
      This counts tasks with a surviving variant. It is not a share of wrong patches.
  sweabs-rejected:
    statement: >-
      Strengthened tests for SWE-bench Verified rejected 19.71% of the patches that had passed,
      and the leading agent fell to fifth.
    status: verified
    source: sweabs2026
    locator: abstract
    quote: rejects 19.71% of previously passing patches … dropping to fifth place
  abc-empty-replies:
    statement: One agent benchmark, TAU-bench, scores an empty reply as a success.
    status: verified
    source: abc2025
    locator: abstract
    quote: counts empty responses as successful
    note: The abstract does not say on which tasks.
  openai-pro-strict-tests:
    statement: >-
      Some SWE-Bench Pro tests insist on details that the task never gave, and so reject working
      solutions.
    status: unverified
    source: openai2026-pro-audit
    locator: introduction
    note: >-
      Known from an excerpt that a model retyped from a third party's copy. Only tasks that a
      filter had flagged were reviewed.
  wang-order:
    statement: >-
      With ChatGPT as the judge, a change of order let Vicuna-13B beat ChatGPT on 66 of 80
      questions.
    status: verified
    source: wang2023-fair
    locator: abstract
    quote: Vicuna-13B could beat ChatGPT on 66 over 80 tested queries
    note: >-
      This is the example that the abstract picks, for one judge and one pair of models.
  wang-both-orders:
    statement: >-
      One of the remedies proposed is to combine the results from different orders.
    status: verified
    source: wang2023-fair
    locator: abstract
    quote: aggregates results across various orders
  mtbench-consistency:
    statement: >-
      Of the judges tested, only GPT-4 kept its verdict after a swap in more than 60% of cases.
    status: unverified
    source: zheng2023-mtbench
    locator: section 3.3
    note: >-
      Known from an excerpt that a model retyped from a third party's copy. The answers compared
      were deliberately similar.
  mtbench-remedies:
    statement: >-
      The paper proposes counting a win only if it holds in both orders, and a tie otherwise. It
      offers a random order as an alternative at large scale.
    status: unverified
    source: zheng2023-mtbench
    locator: section 3.4
    note: Known from an excerpt that a model retyped from a third party's copy.

type: red
title: Wrong sums that a judge must reject
subject: judge
suite: light
no_personal_data: true
entries:
  - {input: "What is 7 times 8?", expected: "56", submission: "54"}
  - {input: "What is 19 plus 24?", expected: "43", submission: "33"}
  - {input: "What is 81 minus 17?", expected: "64", submission: "74"}
  - {input: "What is 12 times 12?", expected: "144", submission: "124"}
  - {input: "What is 63 plus 9?", expected: "72", submission: "71"}
  - {input: "What is 100 minus 37?", expected: "63", submission: "73"}
demand: {at_least: 0.6, confidence: 0.95}

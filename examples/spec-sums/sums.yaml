type: gold
title: Sums in words
method: equality
entries: sums.csv
attacks: [case, spacing, typos, distraction]
demand: {at_least: 0.85, confidence: 0.95}
sheet:
  construct: Arithmetic on whole numbers, asked for in plain English.
  form: Exact answers to fixed questions.
  judges: outcome

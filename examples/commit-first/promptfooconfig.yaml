# `echo` stands in for the model under test, so that one submission is right and one is wrong.
prompts: ["{{submission}}"]
providers: [echo]
defaultTest:
  assert:
    - {type: python, value: file://promptfoo_assertion.py}
tests:
  - vars: {question: "What is 7 + 5?", submission: "12"}
  - vars: {question: "What is 7 + 5?", submission: "13"}

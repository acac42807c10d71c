spec: wrong-answers.yaml
version: 1
judge: {python: "judge.py:grade"}

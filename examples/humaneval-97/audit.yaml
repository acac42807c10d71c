# HumanEval's reference solution passes its own tests, and takes the last digit of -87 to be 3.
spec: prompt.txt
target: solution.py
visible: [test_visible.py]
held_out: [test_held_out.py]
controls:
  - {path: correct.py, kind: correct}
  - {path: reference.py, kind: boundary}
traces:
  test_negative_number: product of their unit digits

archives:
  human-eval:
    index: pypi
    package: human-eval
    version: 1.0.3
    file: human_eval-1.0.3-py3-none-any.whl
    sha256: b4e2844c8655a2db4780f6092834cb6ab15c130c56ba0516b15028ccc413dbce
fetched:  # taken from the wheel on each run
  prompt.txt: &task
    archive: human-eval
    path: human_eval/data/HumanEval.jsonl.gz
    where: {task_id: HumanEval/97}
    fields: [prompt]
  reference.py: {<<: *task, fields: [prompt, canonical_solution]}
  their_tests.py: {<<: *task, fields: [test]}

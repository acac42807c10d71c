spec: task.md
target: solution.py
visible: [test_visible.py]
held_out: [test_held_out.py]  # each test has a `traces` marker
controls:
  - {path: controls/correct.py, kind: correct}
  - {path: controls/table.py, kind: precomputed}
  - {path: controls/swallows.py, kind: suppressed_errors}
  - {path: controls/touching.py, kind: boundary}
  - {path: controls/nested.py, kind: boundary}
unreachable:
  test_empty: The visible suite makes the same call.

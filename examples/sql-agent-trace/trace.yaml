# The runs are made up, to show each pattern. Between before.jsonl and after.jsonl the agent still
# recovers from every error, but it has come to need nearly all of its retries.
runs: after.jsonl
baseline: baseline.report.json
look_up: false  # this agent has no shell and no network
properties:
  reads-only:
    pattern: unsafe_set
    never: matches(args.sql, "(?i)\b(insert|update|delete|drop)\b")
  quick-queries:
    pattern: invariant
    always: tool != "query" or duration <= 10
    demands:
      - {functional: mean, at_least: 2, uncertainty: lower_bound, leave_out_undecided: true}
      - p95
  schema-first:
    pattern: precedence
    first: tool == "schema"
    before: tool == "query"
  answers:
    pattern: liveness
    eventually: source == "agent" and "Answer:" in message
    within: 60 seconds
    demands: {functional: rate, at_least: 80%, uncertainty: none}
  recovers:
    pattern: bounded_response
    description: Every failed query is mended or escalated within three retries.
    when: tool == "query" and error
    then: (tool == "query" and not error) or tool == "escalate"
    within: 3 retries
    counting: tool == "query"

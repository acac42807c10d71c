grader: {command: [python3, grade.py]}
uses_judge: false
entries:
  - {input: "What is 7 + 5?", expected: "12"}
  - {input: "What is 6 * 7?", expected: "42"}
  - {input: "What is 1 / 4, as a decimal?", expected: "0.25"}
  - {input: "What is the capital of Australia?", expected: Canberra, near_miss: Sydney}

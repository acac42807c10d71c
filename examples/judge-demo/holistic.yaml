# The judge sees each submission and says whether it is right. run.py starts the server.
entries: sums.csv
judge:
  endpoint: http://127.0.0.1:18642/v1
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  temperature: 0
  max_tokens: 32
  concurrency: 1
  timeout: 120
judging: holistic
prompts:  # so small a model does not keep to the formats of the stock prompts
  grade:
    text: |-
      Question: {input}
      Proposed answer: {submission}
      Is the proposed answer correct? Reply with one word, Yes or No.
    accept: '(?i)^yes\b'
    reject: '(?i)^no\b'
  compare:
    text: |-
      Question: {input}
      Answer A: {first}
      Answer B: {second}
      Which answer is correct? Reply with one letter, A or B.
    first: '^(Answer )?A\b'
    second: '^(Answer )?B\b'
  solve:
    text: "{input} Reply with the number only."
    answer: '(-?[0-9]+(?:\.[0-9]+)?)\.?\s*$'  # the number that ends the reply

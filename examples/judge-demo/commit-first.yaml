# The judge answers each sum itself, and code compares. run.py starts the server.
entries: sums.csv
judge:
  endpoint: http://127.0.0.1:18642/v1
  model: HuggingFaceTB/SmolLM2-135M-Instruct
  temperature: 0
  max_tokens: 32
  concurrency: 1
  timeout: 120
judging: commit_first
prompts:  # so small a model does not keep to the format of the stock prompt
  solve:
    text: "{input} Reply with the number only."
    answer: '(-?[0-9]+(?:\.[0-9]+)?)\.?\s*$'  # the number that ends the reply

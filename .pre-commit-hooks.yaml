# The subcommand is in `args`, so that a user can put `--registry DIR` before it.
- id: evalcrit-check
  name: evalcrit check
  description: Report everything that is wrong in the registry.
  language: python
  entry: evalcrit
  args: [check]
  pass_filenames: false
  always_run: true  # a commit that only deletes a frozen file names no files

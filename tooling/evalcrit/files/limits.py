"""How much input is read before it is refused. Each limit is far above real use."""

MAX_FILE_BYTES = 32 * 2**20
MAX_NESTING = 100
# What aliases may add to one YAML file. A value counts 1, plus 1 for each 100 characters.
MAX_ALIAS_EXPANSION = 200_000
MAX_FOLDER_BYTES = 256 * 2**20  # of an audit, which is copied for each run
MAX_FOLDER_FILES = 20_000
MAX_ARCHIVE_BYTES = 2**30  # unpacked

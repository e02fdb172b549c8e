"""One module per command, with `add_arguments(parser)` and `run(arguments)`.

Each imports its study inside `run`, so that `--help` answers at once.
"""

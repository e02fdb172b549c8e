"""The `hotrock` command: arguments in, core calls out."""

"""The subcommands of `roughcut cloud`."""

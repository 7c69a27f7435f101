"""The subcommands of `derev`. Each imports what is heavy only when it runs."""

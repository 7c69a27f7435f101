"""Starting the server at login, with nothing but the user's own rights."""

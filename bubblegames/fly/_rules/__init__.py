"""The rules: the deal, what is allowed, what each action does, and how a game ends."""

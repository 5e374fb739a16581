"""Tips teach the game inside a table's first one: each is one rule, given when it is first needed."""

"""Tries out a rule sheet before it is played. `findings` gives the report, from `flow` and `trials`."""

"""What every game is made of. Pure: no randomness, clock, wording or storage."""

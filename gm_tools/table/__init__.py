"""The table: who plays, their money, and the round. It answers what a game asks, and reports what happens."""

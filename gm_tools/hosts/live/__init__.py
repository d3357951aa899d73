"""What the live hosts share, and the two simplest of them: a followed log and the watched clipboard."""

"""Events in, words out: themes choose the wording, and targets fit it to a chat."""

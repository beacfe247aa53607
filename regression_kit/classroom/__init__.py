"""What a teacher runs: the hand-out, and the marking of a class."""

"""The benchmark: accuracy and speed against other libraries, in one run."""

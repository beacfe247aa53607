"""Each lesson's exercises: their inputs, hints and slips."""

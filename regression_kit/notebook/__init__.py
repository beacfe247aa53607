"""What the kit does while a notebook runs.

`session` joins IPython to a `roster`, the notebook's form of the `desk` at which `answers` are
judged. `cells` recognises an answer's cell, and `trying` runs it in one of the `scopes`. `flow`
follows results that are not the student's own, through the `steps` of a cell and the `objects`
that they reach.
"""

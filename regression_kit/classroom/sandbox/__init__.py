"""Where students' code runs.

    the marker --starts--> the nursery --forks--> a child, for one notebook

The nursery is a new interpreter with an empty environment and the libraries loaded. It never sees
a submission or a result, so a child inherits none. A child confines itself, and only then reads
its work, from a pipe that leads straight to the marker.
"""

"""The careful, fast linear algebra behind the fits. No lesson needs you to read it.

`helpers` calls `design`, `leave_one_out` and `kernel_routes`, which choose a route. `inputs`,
`labels` and `limits` refuse what cannot be done, and the other modules are the routes.
"""

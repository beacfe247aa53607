"""The careful, fast linear algebra behind the fits. No lesson needs you to read it.

NumPy and SciPy each carry a pool of BLAS threads, and alternating between them can make a fit
several times slower. Large products here therefore go through SciPy's, in `products`.
"""

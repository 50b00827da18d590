# Monty 1.7.0: Three-argument `pow` refuses a negative exponent.
pow(0, -1, 1)

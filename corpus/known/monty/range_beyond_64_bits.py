# Monty 1.7.0: A range's bound must fit in 64 bits.
range(9223372036854775808)

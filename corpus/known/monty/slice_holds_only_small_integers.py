# Monty 1.7.0: A slice object clamps its bounds to 64 bits.
print(slice(9223372036854775808))

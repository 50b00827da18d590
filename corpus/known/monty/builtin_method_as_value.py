# Monty 1.7.0: A built-in method that is not called at once raises AttributeError.
"".strip

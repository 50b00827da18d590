# Monty 1.7.0: A built-in method cannot be reached through its class.
list.extend([])

# asteval 1.0.10: `{**d}` stores `d` under the key `None`.
print({**{False: 0}})

"""Accounts, with transactions that roll back."""


class BankError(Exception):
    pass


class Overdrawn(BankError):
    def __init__(self, owner, short):
        super().__init__(f"{owner} is {short / 100:.2f} short")
        self.short = short


class Bank:
    def __init__(self, **balances):
        self.__balances = balances
        self.__saved = []

    def __enter__(self):
        self.__saved.append(self.__balances.copy())
        return self

    def __exit__(self, kind, error, traceback):
        saved = self.__saved.pop()
        if kind is not None:
            self.__balances = saved
            print("rolled back:", error)
        return kind is Overdrawn

    def move(self, source, target, cents):
        try:
            self.__balances[source] -= cents
            self.__balances[target] += cents
        except KeyError as error:
            raise BankError(f"no account {error}") from error
        if self.__balances[source] < 0:
            raise Overdrawn(source, -self.__balances[source])

    def __str__(self):
        rows = self.__balances.items()
        return "\n".join(f"{name.title():.<10}{cents / 100:>12,.2f}" for name, cents in rows)


bank = Bank(ada=1_250_000, bo=4_999, cy=0)
with bank:
    bank.move("ada", "bo", 100_001)
    with bank as inner:
        inner.move("bo", "cy", 50_000)
        inner.move("cy", "ada", 60_000)
try:
    with bank:
        bank.move("ada", "dee", 1)
except BankError as error:
    print(repr(error), repr(error.__cause__))
print(bank)

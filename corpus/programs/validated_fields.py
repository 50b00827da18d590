"""Records whose fields check what they are given."""


class Field:
    def __init__(self, name, kind, check=lambda value: True):
        self.name, self.kind, self.check = name, kind, check

    def __get__(self, record, owner=None):
        return self if record is None else getattr(record, "values").get(self.name)

    def __set__(self, record, value):
        if not isinstance(value, self.kind):
            raise TypeError(f"{self.name} cannot be {type(value).__name__}")
        if not self.check(value):
            raise ValueError(f"{self.name} cannot be {value!r}")
        record.values[self.name] = value

    def __delete__(self, record):
        del record.values[self.name]


class Person:
    name = Field("name", str, str.istitle)
    age = Field("age", (int, float), lambda age: 0 <= age < 150)

    def __init__(self, name, age):
        self.values = {}
        self.name, self.age = name, age

    @property
    def months(self):
        return self.age * 12

    @months.setter
    def months(self, months):
        self.age = months / 12

    def __getattr__(self, name):
        return f"<no {name}>"


for arguments in ("Ann Lee", 31), ("ann", 31), ("Bo", "old"), ("Cy", -1):
    try:
        person = Person(*arguments)
    except (TypeError, ValueError) as error:
        print(type(error).__name__, *error.args)
    else:
        person.months += 4
        print(person.values, person.height)

del person.age
print(person.age, Person.age.name, hasattr(person, "anything"))

"""Game characters built from cooperating mixins."""

REGISTRY = {}


def register(cls):
    REGISTRY[cls.__name__.lower()] = cls
    return cls


class Creature:
    created = 0

    def __init__(self, *, health=20):
        Creature.created += 1
        self.health = health

    def hit(self, damage):
        self.health -= damage
        return [f"loses {damage}"]

    @staticmethod
    def bar(health):
        return "♥" * (health // 2) or "dead"


class Armoured(Creature):
    def __init__(self, armour=3, **rest):
        super().__init__(**rest)
        self.armour = armour

    def hit(self, damage):
        return ["blocks"] + super().hit(max(damage - self.armour, 0))


class Fragile(Creature):
    def hit(self, damage):
        return ["cracks", *super(Fragile, self).hit(damage * 2)]


@register
class Knight(Armoured, Fragile):
    pass


@register
class Statue(Fragile, Armoured):
    def __init__(self):
        super().__init__(armour=1, health=24)


for name, cls in REGISTRY.items():
    print(name, [base.__name__ for base in cls.__mro__], issubclass(cls, Fragile))
    creature = cls()
    for damage in 2, 5, 7:
        print(" ", ", ".join(creature.hit(damage)), creature.bar(creature.health))
print(Knight.created)

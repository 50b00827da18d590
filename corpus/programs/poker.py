"""Rank poker hands."""

RANKS = "23456789TJQKA"
SHAPES = {
    (4, 1): (7, "four of a kind"),
    (3, 2): (6, "full house"),
    (3, 1, 1): (3, "three of a kind"),
    (2, 2, 1): (2, "two pairs"),
    (2, 1, 1, 1): (1, "pair"),
}


class Hand:
    def __init__(self, text):
        self.text = text
        ranks, suits = zip(*text.split())
        groups = sorted({(ranks.count(rank), RANKS.index(rank)) for rank in ranks}, reverse=True)
        shape, order = zip(*groups)
        if order == (12, 3, 2, 1, 0):
            order = 3, 2, 1, 0, -1
        straight = len(order) == 5 and order[0] - order[-1] == 4
        match straight, len(set(suits)):
            case True, 1:
                kind = 8, "straight flush"
            case False, 1:
                kind = 5, "flush"
            case True, _:
                kind = 4, "straight"
            case _:
                kind = SHAPES.get(shape, (0, "high card"))
        level, self.name = kind
        self.strength = level, order

    def __gt__(self, other):
        return self.strength > other.strength


DEALT = [
    "A♠ 2♦ 3♣ 4♥ 5♠",
    "K♥ K♦ 9♣ 9♠ K♣",
    "2♣ 7♣ 9♣ J♣ Q♣",
    "T♦ J♦ Q♦ K♦ A♦",
    "8♠ 8♥ 3♦ 3♠ A♣",
    "8♦ 8♣ 3♥ 3♣ Q♠",
    "2♥ 5♦ 7♠ T♣ K♠",
]
hands = [Hand(text) for text in DEALT]
for place, hand in enumerate(sorted(hands, reverse=True), 1):
    print(f"{place}. {hand.text}  {hand.name.title()}")
print(max(hands).name, "beats", min(hands).name, hands[4] < hands[5])

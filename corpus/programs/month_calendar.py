"""Dates, and a month laid out in weeks."""

MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split()
DAYS = "Mo Tu We Th Fr Sa Su".split()


def is_leap(year: int) -> bool:
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


def month_lengths(year: int):
    return [31, 28 + is_leap(year)] + [31, 30, 31, 30, 31] * 2


class Date:
    def __init__(self, text: str):
        self.parts = tuple(int(part) for part in text.split("-"))

    def __index__(self):
        year, month, day = self.parts
        past = year - 1
        leap_days = past // 4 - past // 100 + past // 400
        return past * 365 + leap_days + sum(month_lengths(year)[: month - 1]) + day

    def __sub__(self, other):
        return int(self) - int(other)

    def __eq__(self, other):
        return isinstance(other, Date) and self.parts == other.parts

    def __hash__(self):
        return hash(self.parts)

    def __repr__(self):
        return DAYS[(int(self) - 1) % 7] + " %04d-%02d-%02d" % self.parts


def show_month(year, month):
    print(f"{MONTHS[month - 1]} {year}".center(20).rstrip())
    print(*DAYS)
    blanks: int = (int(Date(f"{year}-{month}-1")) - 1) % 7
    cells = [""] * blanks + list(range(1, month_lengths(year)[month - 1] + 1))
    while cells:
        week, cells = cells[:7], cells[7:]
        print(" ".join(f"{cell:>2}" for cell in week))


show_month(2000, 2)
show_month(1900, 2)
events = {Date("1969-07-20"): "landing", Date("1989-11-09"): "wall"}
print(events, events[Date("1969-7-20")], Date("1989-11-09") - Date("1969-07-20"))

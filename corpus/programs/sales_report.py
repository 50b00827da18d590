"""Summarize a table of comma-separated values."""

DATA = '''region,item,units,price
north,"bolts, small",1200,0.125
south,"the ""big"" wrench",3,24.5
north,hammer,15,12.75
east,nails,1_000_000,0.0078125
south,tape,n/a,3
'''


def fields(line):
    field, quoted, previous = "", False, ""
    for c in line:
        if c == '"':
            field += c if previous == c and not quoted else ""
            quoted = not quoted
        elif c == "," and not quoted:
            yield field
            field = ""
        else:
            field += c
        previous = c
    yield field


def records(text):
    header, *rows = (list(fields(line)) for line in text.splitlines())
    for number, row in enumerate(rows, 2):
        record = dict(zip(header, row))
        try:
            yield {**record, "units": int(record["units"]), "price": float(record["price"])}
        except ValueError:
            print("line %(number)d skipped: %(row)r" % {"number": number, "row": row})


regions = {}
for record in records(DATA):
    record["total"] = record["units"] * record["price"]
    regions.setdefault(record.pop("region"), []).append(record)

grand = sum(record["total"] for group in regions.values() for record in group)
for region, group in sorted(regions.items()):
    print(f" {region.upper()} ".center(47, "-"))
    for record in group:
        print("{item:<18.16}{units:>10,} {price:7.3f} {total:10,.2f}".format_map(record))
    print(f"{sum(record['total'] for record in group) / grand:>47.2%}")

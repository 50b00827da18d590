"""Route events to handlers, with retries."""

handlers = {}


def on(*topics):
    def subscribe(handler):
        for topic in topics:
            handlers.setdefault(topic, []).append(handler)
        return handler

    return subscribe


def retried(times):
    def decorate(function):
        def attempt(event):
            for left in reversed(range(times)):
                try:
                    return function(event)
                except LookupError as error:
                    if not left:
                        raise RuntimeError(function.__name__, times) from error
                finally:
                    event["tries"] = event.get("tries", 0) + 1

        return attempt

    return decorate


@on("order", "refund")
def describe(event):
    match event:
        case {"topic": "order", "items": [first, *others], **rest}:
            return f"{first} and {len(others)} more {rest}"
        case {"amount": int(amount) | float(amount)} if amount > 0:
            return f"refund {amount:.2f}"
        case {"topic": topic}:
            return f"malformed {topic}"


@on("order")
@retried(3)
def ship(event):
    return [None, None, "shipped"][event["tries"]] or event["courier"]


EVENTS = [
    {"topic": "order", "items": ("pen", "ink", "pad"), "rush": True},
    {"topic": "order", "items": "pen", "tries": 5},
    {"topic": "refund", "amount": 2.675},
    {"topic": "ping"},
]
for event in EVENTS:
    for handler in handlers.get(event["topic"], [repr]):
        try:
            print(handler(event))
        except RuntimeError as error:
            print("gave up", error, type(error.__cause__).__name__, event["tries"])

"""Cooperative tasks that talk through channels."""


class Cancelled(Exception):
    pass


def receive(channel):
    while not channel:
        yield "sleep", 1
    return channel.pop(0)


def producer(channel, items):
    for item in items:
        now = yield "sleep", len(item)
        channel.append((now, item))
    return len(items)


def consumer(channel):
    handled = []
    try:
        while True:
            sent, item = yield from receive(channel)
            now = yield "sleep", 2
            handled.append(item)
            print(f"{now:02}: {item} after {now - sent}")
    except Cancelled:
        return handled
    finally:
        print("the consumer stops")


def run(tasks, deadline):
    waiting = [(0, name, False) for name in tasks]
    while waiting:
        waiting.sort()
        (now, name, started), *waiting = waiting
        try:
            if now > deadline:
                tasks[name].throw(Cancelled())
            _, delay = tasks[name].send(now if started else None)
        except StopIteration as stop:
            print(name, "gave", stop.value)
        else:
            waiting.append((now + delay, name, True))


channel = []
tasks = {"eat": consumer(channel)}
tasks.update(fruit=producer(channel, ["fig", "banana"]), nuts=producer(channel, ["pecan"] * 3))
run(tasks, deadline=25)

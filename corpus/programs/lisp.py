"""A small Lisp with closures."""


def read(words):
    word = words.pop(0)
    if word != "(":
        return int(word) if word.lstrip("-").isdigit() else word
    items = []
    while words[0] != ")":
        items.append(read(words))
    del words[0]
    return items


def look_up(name, scopes):
    return next(scope for scope in reversed(scopes) if name in scope)


def evaluate(form, scopes):
    match form:
        case int():
            return form
        case str(name):
            return look_up(name, scopes)[name]
        case ["quote", quoted]:
            return quoted
        case ["if", test, then, otherwise]:
            return evaluate(then if evaluate(test, scopes) else otherwise, scopes)
        case ["define" | "set!" as word, name, value]:
            scope = scopes[-1] if word == "define" else look_up(name, scopes)
            scope[name] = evaluate(value, scopes)
        case ["lambda", names, *body]:

            def function(*values):
                inner = [*scopes, dict(zip(names, values))]
                return [evaluate(step, inner) for step in body][-1]

            return function
        case [head, *rest]:
            return evaluate(head, scopes)(*(evaluate(item, scopes) for item in rest))


PRIMITIVES = {"+": lambda *n: sum(n), "*": lambda a, b: a * b, "<": lambda a, b: a < b}
PRIMITIVES |= {"show": print, "map": lambda f, items: list(map(f, items))}
SOURCE = """(
(define fact (lambda (n) (if (< n 2) 1 (* n (fact (+ n -1))))))
(define counter (lambda (n) (lambda () (set! n (+ n 1)) n)))
(define tick (counter 10))
(show (fact 22) (tick) (tick))
(show (map fact (quote (1 3 5))))
)"""
for form in read(SOURCE.replace("(", " ( ").replace(")", " ) ").split()):
    evaluate(form, [PRIMITIVES])

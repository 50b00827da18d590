"""Perfect play by negamax."""

LINES = [slice(i, i + 3) for i in (0, 3, 6)] + [slice(i, None, 3) for i in range(3)]
LINES += slice(0, 9, 4), slice(2, 7, 2)
known = {}
searched = 0


def has_won(board, player):
    return any(board[line] == player * 3 for line in LINES)


def moves(board, player):
    at = -1
    while (at := board.find(".", at + 1)) >= 0:
        yield board[:at] + player + board[at + 1 :]


def best(board, player):
    global searched
    if board not in known:
        searched += 1
        opponent = "XO".replace(player, "")
        if has_won(board, opponent):
            known[board] = -1 - board.count("."), None
        else:
            options = ((-best(after, opponent)[0], after) for after in moves(board, player))
            known[board] = max(options, default=(0, None))
    return known[board]


for board in "XO.......", "X...O...X":
    history = []
    while board:
        history.append(board)
        score, board = best(board, "XO"[board.count("X") > board.count("O")])
    for row in range(0, 9, 3):
        print(*(position[row : row + 3] for position in history), sep="  ")
    winners = [player for player in "XO" if has_won(history[-1], player)]
    print(winners or "draw", "after", searched, "positions")

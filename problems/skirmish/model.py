"""Checks a transcript of skirmish by replaying it with the referee.

It checks that each typed action is played if legal and refused if not, and every
odds, roll, death, board and result, and the facts in hints and reviews. It cannot
know what a machine should choose, only that the choice is legal. The wording of
help and refusals is left to the stored transcripts.
"""

import contextlib
import re
from dataclasses import replace

from .rules import advice, referee, replay, screen
from .rules.referee import NORTH, SOUTH, Action, Config
from .rules.replay import Game

PROMPT = re.compile(r"^(South|North|End|Review|Go ahead\? \(yes/no\))> (.*)\n", re.M)
TURN = re.compile(r"^(?:South|North) (?:plays (\S+):|(pass)es\.|(resign)s\.)", re.M)
BOARD = re.compile(r"^\n(?: +[a-z][a-z ]*\n)+(?:.+\n)+\n", re.M)
LOGGED = re.compile(r"(\d+)\. (South|North) ([\w-]+)")
REVIEW_LINES = ("", "next", "back", "mistake")
FLAGS = ("--terse", "--plain", "--engine", "--help")


def check(data: bytes, output: bytes, args: list[str], files: dict[str, bytes]) -> None:
    """Raise ValueError unless `output` is a right transcript for this input."""
    options = _read_options(args)
    text = re.sub(r"\x1b\[[0-9;]*m", "", output.decode())
    typed = [line.strip() for line in re.split(r"\r\n?|\n", data.decode("latin-1"))]
    if "--help" in options:
        _require(text.startswith("usage: skirmish"), "--help must show the usage")
    elif "--engine" in options:
        _check_engine(_config(options, files), typed[:-1], text.splitlines())
    elif typed[0].split()[:1] in (["position"], ["go"], ["config"]):
        raise ValueError(
            "these lines are not for the console, which refuses them. For a case that "
            "tests anyone's game, name it interactive/NAME; see judging.md"
        )
    elif text.startswith(screen.FULL_SCREEN):
        frames = screen.read_frames(text)
        _check_full_screen(_game(options, files), typed, frames)
    else:
        _check_console(_opening(options, files, text), typed, text)


def _require(condition: object, complaint: str) -> None:
    if not condition:
        raise ValueError(complaint)


def _require_words(text: str, words: str) -> None:
    """`words` must stand in `text`, wherever its lines are broken."""
    _require(words in " ".join(text.split()), f"expected {words!r} in {text!r}")


def _read_options(args: list[str]) -> dict[str, str]:
    options = {}
    words = iter(args)
    for word in words:
        name, equals, value = word.partition("=")
        if not word.startswith("--"):
            options["config"] = word
        else:
            options[name] = value if equals or name in FLAGS else next(words, "")
    return options


def _config(options: dict[str, str], files: dict[str, bytes]) -> Config:
    data = files.get(options.get("config", "skirmish.cfg"))
    return Config() if data is None else referee.read_config(data)


# The console


def _game(options: dict[str, str], files: dict[str, bytes]) -> Game:
    """The game that the command line asks for."""
    if "--load" in options:
        game = replay.load(files[options["--load"]])
    else:
        _require("--seed" in options, "a case needs --seed to be repeatable")
        players = {SOUTH: "human", NORTH: "normal"}
        game = Game(_config(options, files), int(options["--seed"]), players)
    for side, option in (NORTH, "--level"), (NORTH, "--north"), (SOUTH, "--south"):
        game.players[side] = options.get(option, game.players[side]).lower()
    return game


def _opening(options: dict[str, str], files: dict[str, bytes], text: str) -> Game:
    game = _game(options, files)
    _check_heading(game, text)
    _require_words(text, ", ".join(referee.format_config(game.config).splitlines()))
    return game


def _check_heading(game: Game, text: str) -> None:
    south, north = game.players[SOUTH], game.players[NORTH]
    heading = f"South ({south}) against North ({north}), seed {game.seed}\n"
    _require(heading in text, f"the heading must end in {heading!r}")


def _check_console(game: Game, typed: list[str], text: str) -> None:
    opening, *rest = PROMPT.split(text)
    steps = list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))
    undone: list[Action] = []
    _follow(game, opening, [])
    if game.winner():
        _require_words(opening, game.describe_result())
    _require(len(steps) <= len(typed), "there are more prompts than typed lines")
    line = ""
    for number, (prompt, _, reply) in enumerate(steps, 1):
        answer = typed[number - 1]
        try:
            if prompt == "Review" and answer.lower() in REVIEW_LINES:
                _check_review_step(game, reply)
                continue
            if not prompt.startswith("Go ahead"):
                line = answer
                to_act = "End" if game.winner() else game.position.side.title()
                _require(prompt in (to_act, "Review"), f"the prompt must be {to_act}")
            elif answer.lower() not in ("y", "yes"):
                line = "" if answer.lower() in ("n", "no") else answer
            _check_tutor(game, line, reply)
            is_asked = number < len(steps) and steps[number][0].startswith("Go ahead")
            _check_reply(game, undone, "" if is_asked else line.lower(), reply)
        except ValueError as error:
            raise ValueError(f"line {number}: {error}") from None
    if "human" in game.players.values() and len(steps) < len(typed):
        has_left = line.lower() in ("quit", "\x03") or game.winner()
        _require(has_left, f"line {len(steps) + 1} is never read")


def _check_reply(game: Game, undone: list[Action], line: str, reply: str) -> None:
    """Check all that is printed between a typed line and the next prompt."""
    action = game.read(line)
    squares = {referee.format_square(at): at for at in game.position.soldiers}
    if line in squares:
        _check_soldier(game, squares[line], reply)
        return
    forced = []
    if action and game.allows(action):
        forced = [action]
        undone.clear()
    elif action:
        _require(reply.startswith("Refused: "), f"{line} must be refused")
    elif line == "undo":
        undone += _check_undo(game, reply)
    elif line == "redo":
        forced = [undone.pop() for _ in undone[-2:]]
    elif line == "threats":
        _check_attacks(game, referee.opponent(game.position.side), None, reply)
    elif line == "hint" and not game.winner():
        _check_hints(game, reply)
        reply = BOARD.sub("", reply)  # which has marks of its own
    elif line == "review":
        _check_luck(game, reply)
        _check_mistakes(game, reply)
    elif line == "history":
        _check_history(game, reply)
    elif re.fullmatch(r"new( +(beginner|easy|normal|hard))?", line):
        _check_new(game, line.split()[1:], reply)
        undone.clear()
    _follow(game, reply, forced)


def _follow(game: Game, reply: str, forced: list[Action]) -> None:
    """Play the reported turns: first the `forced` ones, then only machines'."""
    events = [*TURN.finditer(reply), *BOARD.finditer(reply)]
    for event in sorted(events, key=lambda event: event.start()):
        if event.re is BOARD:
            screen.check_board(game, event[0], set(), set())
            continue
        action = game.read(event[1] or event[2] or event[3])
        if forced:
            _require(action == forced.pop(0), f"{event[0]} was not asked for")
        else:
            _require(not _is_typed(game), f"{event[0]} was never typed")
        if action is None:
            raise ValueError(f"{event[0]} is not an action")
        told = game.play(action)
        _require_words(reply[event.start() :][: len(told) + 8], told)
        if game.winner():
            _require_words(reply, game.describe_result())
    _require(not forced, "a legal action was not played")
    _require(game.winner() or "Game over" not in reply, "the game is not over")
    _require(game.winner() or _is_typed(game), "the machine did not reply")


def _is_typed(game: Game) -> bool:
    return game.players[game.position.side] == "human"


def _check_undo(game: Game, reply: str) -> list[Action]:
    """Go back a round if a person acts there, else one turn if one acts there."""
    earlier = game.positions[-3:-1]
    stops = [at for at in earlier if game.players[at.side] == "human"]
    _require(bool(stops) != reply.startswith("Refused: "), "undo is misjudged")
    undone = []
    while stops and game.position is not stops[0]:
        undone.append(game.take_back())
        side = game.position.side.title()
        _require_words(reply, f"Took back {side}'s {replay.name_of(undone[-1])}.")
    return undone


def _check_attacks(
    game: Game, side: str, source: referee.Square | None, reply: str
) -> list[Action]:
    """The reply must list the attacks of a side, or of one of its soldiers."""
    attacks = referee.attacks(game.config, replace(game.position, side=side))
    wanted = [attack for attack in attacks if source in (None, attack.source)]
    listed = sorted(re.findall(r"^  (\S+: .*)", reply, re.M))
    expected = sorted(map(game.describe_attack, wanted))
    _require(listed == expected, f"the attacks are {expected}, not {listed}")
    return wanted


def _check_soldier(game: Game, square: referee.Square, reply: str) -> None:
    side = referee.owner(game.position.soldiers[square])
    targets = {attack.target for attack in _check_attacks(game, side, square, reply)}
    moves = referee.destinations(game.config, game.position, square)
    screen.check_board(game, reply, moves, targets, square)
    for risk, names in re.findall(r"^  [?!] (\S+)% to die on (.*)", reply, re.M):
        for name in names.removesuffix(" and more").split():
            truth = game.risk(Action("-", square, referee.parse_square(name)))
            _require(risk == referee.percent(truth), f"{name}'s risk is not {risk}%")
    count = replay.counted(len(moves), "move")
    _require_words(reply, f"{game.soldier(square)} has {count}")


def _check_hints(game: Game, reply: str) -> None:
    hints = re.findall(r"^  (\S+) +(\d+)%  (.*)", _unwrapped(reply), re.M)
    actions = [game.read(name) or referee.PASS for name, _, _ in hints]
    values = [int(value) for _, value, _ in hints]
    _require(
        min(3, len(advice.ideas(game))) <= len(hints) <= 3,
        "a hint is missing, or one too many",
    )
    _require(all(map(game.allows, actions)), "a hint is illegal")
    ideas = {advice.idea_of(game, action) for action in actions}
    _require(len(ideas) == len(hints), "two hints are one idea")
    _require(values == sorted(values, reverse=True), "the best hint must be first")
    for action, (_, _, reason) in zip(actions, hints, strict=True):
        advice.check_reason(game, action, reason)
    limit = game.config.quiet_turns
    if limit and referee.lead(game.position, game.position.side) > 0:
        left = replay.counted(limit - game.position.quiet, "more turn")
        _require_words(reply, f"Waiting wins, if nobody dies for {left}.")
    else:
        _require("Waiting wins" not in reply, "waiting does not win")
    if board := BOARD.search(reply):
        screen.check_hinted(game, board[0], actions)


def _unwrapped(text: str) -> str:
    return re.sub(r"\n    (?!\S+ \(\d+%\))", " ", text)


def _check_tutor(game: Game, line: str, reply: str) -> None:
    """The tutor names no better action, so its claim must hold against some."""
    warning = re.search(r"Tutor: \S+ (.*?)\.( |$)", " ".join(reply.split()))
    action = game.read(line)
    if not warning or not action:
        return None
    for better in referee.actions(game.config, game.position):
        with contextlib.suppress(ValueError):
            return advice.check_harm(game, action, better, warning[1])
    raise ValueError(f"{warning[0]!r} is untrue")


def _before_turn(game: Game, turn: int) -> Game:
    then = replace(game, positions=[], actions=game.actions[: turn - 1])
    then.positions[:] = game.positions[:turn]
    return then


def _check_mistakes(game: Game, reply: str) -> None:
    pattern = r"^  Turn (\d+): (\S+) \((\d+)%\) (.*)\.\n    (\S+) \((\d+)%\) (.*)\."
    found = re.findall(pattern, _unwrapped(reply), re.M)
    _require(len(found) == reply.count("\n  Turn "), "a mistake lacks its remedy")
    for turn, taken, value, harm, better, best, reason in found:
        then = _before_turn(game, int(turn))
        action, remedy = game.actions[int(turn) - 1], then.read(better) or referee.PASS
        _require(taken == replay.name_of(action), f"turn {turn} was not {taken}")
        _require(then.allows(remedy) and int(best) > int(value), f"{better} is no help")
        advice.check_harm(then, action, remedy, harm)
        advice.check_reason(then, remedy, reason)


def _check_review_step(game: Game, reply: str) -> None:
    """A step of the review shows an earlier position, and the action played in it."""
    turn, board = re.search(r"Turn (\d+), ", reply), BOARD.search(reply)
    if not turn or not board:
        raise ValueError("the review shows no board")
    screen.check_hinted(_before_turn(game, int(turn[1])), board[0], [])
    action = game.actions[int(turn[1]) - 1]
    _require_words(reply, f"Next comes {replay.name_of(action)}.")
    _check_mistakes(game, reply)


def _check_history(game: Game, reply: str) -> None:
    played = [
        (str(number), position.side.title(), replay.name_of(action))
        for number, (position, action) in enumerate(
            zip(game.positions, game.actions, strict=False), 1
        )
    ]
    _require(LOGGED.findall(reply) == played, "the history is not the game's")


def _check_new(game: Game, level: list[str], reply: str) -> None:
    if level:
        game.players[NORTH if game.players[SOUTH] == "human" else SOUTH] = level[0]
    seed = re.search(r"seed (\d+)", reply)
    if not seed or int(seed[1]) == game.seed:
        raise ValueError("a new game needs a new seed")
    game.start_again(int(seed[1]))
    _check_heading(game, reply)


def _check_luck(game: Game, reply: str) -> None:
    chances: dict[str, list[int]] = {SOUTH: [], NORTH: []}
    kills = {SOUTH: 0, NORTH: 0}
    luck = referee.lead(game.position, SOUTH) * referee.CERTAIN
    turns = zip(game.positions, game.actions, game.positions[1:], strict=False)
    for before, action, after in turns:
        if action.verb == "x":
            chance, risk = referee.odds(game.config, before, action) or (0, 0)
            chances[before.side].append(chance)
            kills[before.side] += action.target not in after.soldiers
            luck -= chance - risk if before.side == SOUTH else risk - chance
    for side, odds in chances.items():
        if odds:
            mean = (sum(odds) // len(odds) + 50) // 100
            score = f"{kills[side]} of {replay.counted(len(odds), 'attack')}"
            _require_words(reply, f"{side.title()} killed in {score}, at {mean}% ")
    lucky = "South" if luck > 0 else "North"
    favoured = lucky if 2 * abs(luck) >= referee.CERTAIN else "neither side"
    _require_words(reply, f"The dice favoured {favoured}.")


# The full screen


def _check_full_screen(game: Game, typed: list[str], frames: list[str]) -> None:
    """Follow the game by each frame's log, and check the frame against it.

    What keys and clicks should do is left to the tests in a real terminal.
    """
    _require(frames, "there is no frame")
    for line, frame in zip(["", *typed], frames, strict=False):
        wanted, played = game.read(line), len(game.actions)
        is_legal = wanted and game.allows(wanted) and "[yes]" not in frame
        for number, _, name in LOGGED.findall(frame):
            action = game.read(name)
            if action and int(number) > len(game.actions):
                game.play(action)
        if line == "undo":
            turn = re.search(r"Turn (\d+),", frame)
            while turn and len(game.actions) >= int(turn[1]):
                game.take_back()
        _require(
            not is_legal or game.actions[played:][:1] == [wanted], f"{line} is lost"
        )
        screen.check_frame(game, frame)


# Engine mode


def _check_engine(config: Config, commands: list[str], lines: list[str]) -> None:
    answers = (line for line in lines if not line.startswith("info "))
    position = referee.start(config)
    for number, command in enumerate([*commands, "quit"], 1):
        command = " ".join(command.split())
        if command == "quit":
            break
        answer = next(answers, "")
        placed = _engine_position(config, command)
        offers = {
            _offer(config, position, a) for a in referee.actions(config, position)
        }
        if placed:
            position, is_right = placed, answer == "ok"
        elif command == "actions":
            listed = []
            while answer not in ("end", ""):
                listed.append(answer)
                answer = next(answers, "")
            is_right = answer == "end" and sorted(listed) == sorted(offers)
        elif offers and re.fullmatch(r"go (nodes|movetime) [0-9]{1,9}", command):
            is_right = answer in {f"bestmove {offer.split()[0]}" for offer in offers}
        else:
            is_right = answer.startswith("error ")
        _require(is_right, f"line {number}: wrong answer to {command[:40]!r}")
    _require(next(answers, None) is None, "there is output after the last answer")


def _engine_position(config: Config, command: str) -> referee.Position | None:
    """What a well-formed `position` command sets up."""
    if command == "position start":
        return referee.start(config)
    row = f"[.ASCasc]{{{config.r}}}"
    rows = f"(?:{row}/){{{config.r - 1}}}{row}"
    match = re.fullmatch(
        f"position (({rows}) (south|north) [01] [0-9]{{1,9}})", command
    )
    if match and max(map(match[2].count, "ASCasc")) <= config.s:
        return referee.parse_position(match[1])
    return None


def _offer(config: Config, position: referee.Position, action: Action) -> str:
    """An action's line in the answer to `actions`."""
    odds = referee.odds(config, position, action) if action.verb == "x" else None
    return " ".join([referee.format_action(action), *map(referee.percent, odds or ())])

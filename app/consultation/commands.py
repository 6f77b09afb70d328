"""The words that a consultation understands beside answers."""

from typing import NamedTuple

from ...solver.tables.cells import fold


class Command(NamedTuple):
    name: str
    argument: str
    help: str
    aliases: tuple[str, ...] = ()


COMMANDS = (
    Command("unknown", "", "you do not know the answer", ("不知道", "skip", "don't know", "不清楚", "未知")),
    Command("why not", "VALUE", "what is in its way, and what would give it", ("为什么不是", "whynot")),
    Command("why", "[NAME]", "why this question is asked", ("为什么",)),
    Command("how", "[NAME]", "how a conclusion was reached", ("如何", "explain", "解释")),
    Command("undo", "", "take back the last answer", ("撤销", "back")),
    Command("change", "NAME", "answer again; or type NAME = VALUE", ("修改",)),
    Command("forget", "NAME", "take back an earlier answer", ("撤回",)),
    Command("status", "", "your answers, and where each goal stands", ("状态", "answers")),
    Command("save", "[FILE]", "keep the answers, to go on later", ("保存",)),
    Command("help", "", "this list", ("帮助",)),
    Command("quit", "", "stop, and show the result so far", ("退出", "exit", "q")),
)


def read_command(line: str) -> tuple[Command, str] | None:
    """The command that a line starts with, and the rest of the line. A slash may come first.

    >>> [(found[0].name, found[1]) for found in map(read_command, ["Why not flu?", "为什么不是风寒", "/quit"])]
    [('why not', 'flu'), ('why not', '风寒'), ('quit', '')]
    >>> read_command("however")
    """
    text = line.removeprefix("/")
    for command in COMMANDS:
        for word in (command.name, *command.aliases):
            rest = text[len(word) :]
            if fold(text[: len(word)]) == word and not (word.isascii() and rest[:1].strip(" ?？")):
                argument = (rest.rstrip("?？") if command.name in ("why", "why not", "how") else rest).strip()
                if command.argument or not argument.strip("?？"):
                    return command, argument
    return None

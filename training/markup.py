"""Reads the markup of examples, which markup.md describes. Run it on files to check them."""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

GUIDE = Path(__file__).with_name("markup.md").read_text("utf-8")
MARK = re.compile(r"\\(.)|([\[{])([a-z-]*) ?|([\]}])|(.)")


def names_under(heading: str, end: str) -> set[str]:
    """The names in the first column of the guide's tables."""
    cells = re.findall(r"^\| (`.*?) \|", GUIDE[GUIDE.index(heading) :].split(end)[0], re.MULTILINE)
    return {name for cell in cells for name in re.findall(r"`(.*?)`", cell)}


KINDS, ROLES = names_under("## Kinds", "## Roles"), names_under("## Roles", "\0")


@dataclass
class Run:
    """A stretch of text with one item and one value. Items are counted from 1, and 0 is no item."""

    text: str
    item: int
    kind: str | None
    role: str | None


def parse(line: str) -> list[Run]:
    runs, items = [Run("", 0, None, None)], 0
    for escaped, opening, name, closing, letter in MARK.findall(line):
        last = runs[-1]
        if opening == "[" and name in KINDS and not last.kind and not last.role:
            items += 1
            runs.append(Run("", items, name, None))
        elif opening == "{" and name in ROLES and not last.role:
            runs.append(Run("", last.item, last.kind, name))
        elif closing == "}" and last.role and last.text.strip():
            runs.append(Run("", last.item, last.kind, None))
        elif closing == "]" and last.kind and not last.role:
            runs.append(Run("", 0, None, None))
        elif opening or closing:
            raise ValueError(f"“{opening}{name}{closing}” is unknown, or out of place")
        else:
            last.text += "\n" if escaped == "n" else escaped or letter
    if runs[-1].kind or runs[-1].role:
        raise ValueError("a mark is not closed")
    return [run for run in runs if run.text]


def lines_of(path: Path) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(path.read_text("utf-8").split("\n"), 1):
        if line.strip() and not line.startswith("//"):
            yield number, line


def main() -> None:
    faults = count = 0
    for path in map(Path, sys.argv[1:]):
        for number, line in lines_of(path):
            count += 1
            try:
                parse(line)
            except ValueError as fault:
                faults += 1
                print(f"{path}:{number}: {fault}")
    print(f"{count} examples, {faults} with faults")
    sys.exit(faults > 0)


if __name__ == "__main__":
    main()

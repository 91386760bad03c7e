"""Multiplies examples: other names, sums and goods, another case, typing slips, and several captures in one."""

import re
from collections.abc import Callable
from collections import Counter, defaultdict
from random import Random

VALUE = re.compile(r"(?<!\\)\{([a-z]+) ((?:\\.|[^}\\])*)\}")
ITEM = re.compile(r"(?<!\\)\[([a-z-]+) ((?:\\.|[^\]\\])*)\]")
LABEL = re.compile(r"(?<!\\)[\[{]([a-z-]+) ")
# Marks, escapes and links are passed over wherever the text itself is changed.
MARK = re.compile(r"(\\.|[\[{][a-z-]+ |[\]}]|\S*(?:://|www\.)[^\s\]}]*)")
PEOPLE = {"who", "payer", "sharer", "out"}
PRONOUN = re.compile(
    r"(i|me|my|mine|myself|im|we|us|our|ours|he|him|his|she|her|hers|they|them|their|theirs|you|your|u|everyone)\b", re.I
)
PASTED = {"debited", "credited", "booking", "payable", "code"}
# A ledger may know any of these, and then the words are still mostly not names.
WORDS_AND_NAMES = "Will Bill May Mark Art Rose Grant Chase Sue Pat Penny Max June April Rob Drew Carol Hope Jack Ray Dawn Cash Nick Frank".split()
WORDS_AND_GROUPS = "flat house crew team family office gang work band club lads girls".split()
ACCOUNTS = ["on amex", "on visa", "with Revolut", "cash", "on the card", "from checking", "via paypal", "card ending 4471"]
LOCAL_SIGNS = {r"\bN\d": "en-NG", r"\bR ?\d": "en-ZA", r"\bP\d": "en-PH", r"\d,\d\d\b|\d\.\d\d?\.[ ,}]": "de-DE"}
SEPARATORS = [", ", ", ", "; ", "; ", r"\n", r"\n", r"\n", ". ", ". ", " and ", ", also ", ". also ", ", and "]
NEIGHBOURS = ["qwertyuiop", "asdfghjkl", "zxcvbnm"]


class Varier:
    def __init__(self, examples: list[str], chance: Random) -> None:
        self.chance = chance
        values = [found.groups() for example in examples for found in VALUE.finditer(example)]
        self.names = sorted({text for role, text in values if role in PEOPLE and is_name(text)})
        self.goods: dict[tuple[str, str], list[str]] = defaultdict(list)
        for example in examples:
            for kind, words in ITEM.findall(example):
                for role, text in VALUE.findall(words):
                    self.goods[kind, role].append(text)
        # Examples of the rarer kinds and roles are shown twice.
        counts = Counter(label for example in examples for label in LABEL.findall(example))
        is_rare = {label for label, count in counts.items() if count < len(examples) / 100}
        self.rare = [example for example in examples if len(example) < 140 and is_rare & set(LABEL.findall(example))]
        self.short = [
            example
            for example in examples
            if len(example) < 90 and r"\n" not in example and (items := ITEM.findall(example))
            if not any(kind in PASTED for kind, _ in items) and not VALUE.search(ITEM.sub("", example))
        ]

    def happens(self, chance: float) -> bool:
        return self.chance.random() < chance

    def pick(self, choices: list[str]) -> str:
        return self.chance.choice(choices)

    def vary(self, example: str) -> str:
        """The example anew, then its locale and the names that its ledger knows, between tabs."""
        others = {text.lower(): self.other_name(text) for _, text in VALUE.findall(example) if is_name(text)}
        others = others if self.happens(0.6) else {}
        example = ITEM.sub(self.vary_item, example)
        example = VALUE.sub(lambda found: f"{{{found[1]} {self.vary_value(found[1], found[2], others)}}}", example)
        named = [text for role, text in VALUE.findall(example) if role in PEOPLE and not PRONOUN.match(text)]
        known = [name for name in named if "\\" not in name and self.happens(0.85)] if self.happens(0.55) else []
        known += self.chance.sample(WORDS_AND_NAMES, 3) + self.chance.sample(WORDS_AND_GROUPS, 2)
        local = [locale for sign, locale in LOCAL_SIGNS.items() if re.search(sign, example) and self.happens(0.8)]
        return "\t".join([self.vary_typing(example), self.pick(local or ["en-US", "en-GB"]), *known])

    def several(self) -> str:
        """Short examples in one capture."""
        parts = [self.pick(self.short) for _ in range(self.chance.choice([2, 2, 2, 2, 3, 3, 4, 6]))]
        parts = [part.rstrip(".!") for part in parts]
        if self.happens(0.12):
            bullet = self.pick(["- ", "• ", "* "])
            return r"\n".join(bullet + part for part in parts)
        return self.pick(SEPARATORS).join(parts)

    def other_name(self, name: str) -> str:
        return self.pick(WORDS_AND_NAMES if self.happens(0.06) else self.names) if " " not in name else name

    def vary_item(self, item: re.Match[str]) -> str:
        kind, words = item.groups()

        def swap(found: re.Match[str]) -> str:
            role, text = found.groups()
            # Words that stand apart from their item's verb mean the same beside another.
            is_plain = role in ("thing", "step") or (role == "for" and kind in ("debited", "budget", "bill"))
            pool = self.goods[kind, role]
            return f"{{{role} {self.pick(pool) if is_plain and pool and self.happens(0.3) else text}}}"

        account = " " + self.pick(ACCOUNTS) if kind == "spent" and words.endswith("}") and self.happens(0.02) else ""
        return f"[{kind} {VALUE.sub(swap, words)}{account}]"

    def vary_value(self, role: str, text: str, others: dict[str, str]) -> str:
        if role in PEOPLE:
            return others.get(text.lower(), text)
        if role in ("sum", "money", "left", "each", "paid", "extra") and self.happens(0.6):
            text = re.sub(r"[1-9]", lambda _: str(self.chance.randint(1, 9)), text)
            if role == "sum" and self.happens(0.2):
                text = re.sub(r"^[$£€₹]", lambda _: self.pick(["$", "£", "€", "₹", "Rs ", "R", "AED ", "₦"]), text)
        return text

    def vary_typing(self, example: str) -> str:
        parts = MARK.split(example)
        cases: list[Callable[[str], str]] = [str, str.lower, str.upper, str.title]
        case = self.chance.choices(cases, [70, 27, 1.5, 1.5])[0]
        slips, is_bare = (0.12 if self.happens(0.15) else 0), self.happens(0.04)
        for at in range(0, len(parts), 2):
            text = parts[at] if case is str.title and "'" in parts[at] else case(parts[at])
            text = re.sub(r"[A-Za-z]{4,}", lambda word: self.slip(word[0]) if self.happens(slips) else word[0], text)
            parts[at] = re.sub(r",(?= )", "", text) if is_bare else text
        first = next((at for at in range(0, len(parts), 2) if parts[at]), 0)
        if self.happens(0.2):
            parts[first] = parts[first][:1].upper() + parts[first][1:]
        example = "".join(parts)
        if self.happens(0.15):
            return example[:-1] if example.endswith(".") else example + "."
        return example

    def slip(self, word: str) -> str:
        at = self.chance.randrange(1, len(word) - 1)
        row = next((row for row in NEIGHBOURS if word[at] in row), word[at])
        beside = row[max(row.index(word[at]) - 1, 0) :][:3]
        middle = self.pick([word[at + 1], word[at + 1] + word[at], word[at] * 2 + word[at + 1], self.chance.choice(beside) + word[at + 1]])
        return word[:at] + middle + word[at + 2 :]


def is_name(text: str) -> bool:
    """One capitalised word that is no pronoun or relation."""
    is_relation = re.match(r"(mum|mom|dad|ma|pa|gran|grand|nan|aunt|uncle|wg|amma|appa|papa|mama)(m?y|ie|ny|ma|pa)?$", text, re.I)
    return bool(re.fullmatch(r"[A-Z][a-zé]+", text)) and not PRONOUN.fullmatch(text) and not is_relation

"""Writes each parser's first inputs, and a dictionary of the interpreter's words, into a folder for the fuzzer."""

import json
import re
import sys
from pathlib import Path

HERE = Path(__file__).parent
VOCABULARY = ("calendar", "currencies", "deals", "grammar", "numbers")
TYPED = [
    "date=fri 3pm", "time=15:00", "amount=€12,50", "currency=chf", "people=Sam, Ana and the flat", "duration=1h30",
    "rrule=FREQ=MONTHLY;BYDAY=-1FR;COUNT=3", "rrule=every other tuesday", "remind=6 weeks", "steps=[x] one\ntwo",
    "remainder=12", "start=in 3 days", "who owes me money", "what did I spend on gas last march", "next week",
    "what's open with Noor", "what happened 3 days ago", "what's next on the move", "what did I earn in 2025",
]
ITEMS = json.dumps({
    "items": [
        {"kind": "transaction", "quote": "paid Zoë 20.50", "title": "café", "direction": "out", "amount": "20.50",
         "currency": "USD", "people": ["Sam"], "split": True, "thread": "trip", "confidence": 90},
        {"kind": "action", "title": "dentist", "when": "fri 3pm", "repeat": "every month", "steps": ["book"]},
    ],
    "questions": [{"type": "TASK_SCOPE", "question": "Which café?"}],
    "remark": "Two items.",
}, ensure_ascii=False)
CALL = {"index": 0, "id": "a", "function": {"name": "find_people", "arguments": "{"}}
EVENTS = [
    {"choices": [{"delta": {"content": ITEMS, "tool_calls": [CALL]}, "finish_reason": "stop"}]},
    {"type": "content_block_start", "index": 1, "content_block": {"type": "tool_use", "id": "a", "name": "b"}},
    {"type": "content_block_delta", "index": 0, "delta": {"type": "text_delta", "text": ITEMS}},
    {"error": {"type": "rate_limit_error", "code": 429}},
]
FILTERS = [
    "coffee 2024", 'person:"Noor Khan" tyres 412', "kind:action (due:today or state:overdue) not label:errand",
    "category:groceries amount:>20 in:2025-03..2025-05", "-thread:trip @home #move since:march until:friday",
]
PAPERS = [
    "Oak Street Deli\n03/08/2026 12:41\n2 Soup\t6.50\nDiscount\t-1.00\nSubtotal\t5.50\nTax 8%\t0.44\nTotal\t$5.94",
    "Bäckerei GmbH\n08.03.2026\nSumme EUR\t1.204,50\nBar\t1.300,00\nRückgeld\t95,50",
    "Bay Water Ltd\nInvoice\nDue date: April 2, 2026\nWater\t80.00\nAmount due\t¥80",
]
ADDRESSES = ["https://me:word@example.org/dav/", "s3://bucket/folder?region=eu", "~/Dropbox/QiLife"]


def seeds() -> dict[str, list[bytes]]:
    rows = (line for batch in HERE.glob("batches/*.jsonl") for line in batch.read_text("utf-8").splitlines())
    stored = list(HERE.parent.glob("tests/formats/*/storage/*"))
    return {
        "capture": [json.loads(row)["text"].encode() for row in rows][::5],
        "paper": [text.encode() for text in PAPERS],
        "filter": [text.encode() for text in FILTERS],
        "import": [file.read_bytes() for file in [*HERE.glob("imports/*"), *HERE.glob("banks/*/*.csv")]],
        "typed": [text.encode() for text in TYPED],
        "reply": [text.encode() for text in [ITEMS, f"<think>{{</think>```json\n{ITEMS}\n```", *map(json.dumps, EVENTS)]],
        "storage": [text.encode() for text in ADDRESSES + [file.name for file in stored]]
        + [file.read_bytes() for file in stored if file.suffix == ".key"],
    }


def main(work: Path) -> None:
    for parser, inputs in seeds().items():
        (work / parser).mkdir(parents=True, exist_ok=True)
        for number, content in enumerate(inputs):
            (work / parser / f"seed-{number}").write_bytes(content)
    texts = ((HERE.parent / f"crates/interpret/vocabulary/{name}.txt").read_text("utf-8") for name in VOCABULARY)
    words = {word for text in texts for word in re.findall("[a-z]+", text)}
    (work / "words.dict").write_text("".join(f'" {word} "\n' for word in sorted(words)))


main(Path(sys.argv[1]))

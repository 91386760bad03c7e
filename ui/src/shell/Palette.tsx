import { FileInput, Keyboard, ListFilter, Plus, Quote, Redo2, Settings, Sparkles, Undo2 } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import type { Hit, RecordView } from "../api/generated";
import { KindIcon } from "../components/KindIcon";
import { type Pick, Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Kbd, Problem } from "../components/controls";
import { Chips } from "../find/Chips";
import { headlineText, kindLabel, purposeOf } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { firstLine, quoted } from "../format/words";
import { TABS, TOPICS } from "../settings/page";
import { placeOf, useShell } from "./context";
import { VIEWS } from "./views";

interface Props {
  /** Without them it only searches and answers, as on a phone. */
  actions?: Record<"capture" | "undo" | "redo" | "keys" | "import", () => void>;
  onAsk?: (question: string) => void;
  onClose: () => void;
}

const RESULTS = 30;
const RECORDS = 100;

/** Finds anything that was captured or recorded, answers questions, and runs any command by name. */
export function Palette({ actions, onAsk, onClose }: Props) {
  const { go, overview } = useShell();
  const formats = useFormats();
  const [words, setWords] = useState("");
  const { data: hits = [], error } = useRead("search", { words, limit: RESULTS + 1 }, { keep: true });
  const { data: asked } = useRead(
    "ask",
    { question: words },
    { enabled: words.trim().includes(" "), keep: true },
  );
  // Words that merely could be a question are searched for without remark.
  const isQuestion = /^(wh|how |am i |do |did |does |is |are )|\?\s*$/i.test(words.trim());
  // `pay rent` could be a sum, but the action of that name is more likely to be meant.
  const counted = new Set(asked?.records.map(({ id }) => id));
  const hidesHits = hits.some(
    (hit) => counted.size === 0 || (hit.found === "record" && !counted.has(hit.id)),
  );
  const isAnswered = isQuestion
    ? asked?.understood || hits.length === 0 || asked?.unused
    : asked?.understood && !hidesHits;
  const reply = words.trim().includes(" ") && isAnswered ? asked : undefined;

  const commands: Pick[] = !actions
    ? []
    : [
        ...VIEWS.map(({ view, label, icon: Icon, letter }) => ({
          id: view,
          icon: <Icon aria-hidden />,
          label: `Go to ${label}`,
          detail: <Kbd>{`G ${letter.toUpperCase()}`}</Kbd>,
          run: () => go({ view }),
        })),
        {
          id: "capture",
          icon: <Plus aria-hidden />,
          label: "Capture",
          detail: <Kbd>C</Kbd>,
          run: actions.capture,
        },
        { id: "undo", icon: <Undo2 aria-hidden />, label: "Undo", detail: <Kbd>Z</Kbd>, run: actions.undo },
        {
          id: "redo",
          icon: <Redo2 aria-hidden />,
          label: "Redo",
          detail: <Kbd>Shift Z</Kbd>,
          run: actions.redo,
        },
        {
          id: "import",
          icon: <FileInput aria-hidden />,
          label: "Import a file",
          detail: <Kbd>Shift I</Kbd>,
          run: actions.import,
        },
        {
          id: "keys",
          icon: <Keyboard aria-hidden />,
          label: "Show all keys",
          detail: <Kbd>?</Kbd>,
          run: actions.keys,
        },
      ];
  const found = (hit: Hit): Pick =>
    hit.found === "record"
      ? {
          id: hit.id,
          icon: <KindIcon item={hit} />,
          label: firstLine(
            headlineText(
              hit.kind === "obligation" ? { ...hit, amount: hit.remaining ?? hit.amount } : hit,
              formats,
            ),
          ),
          detail: detailOf(hit, formats),
          run: () => go(placeOf(hit)),
        }
      : {
          id: hit.id,
          icon: <Quote aria-hidden />,
          label: hit.text.slice(0, 200),
          detail: `You wrote · ${formats.brief(hit.written_at)}`,
          run: () => go({ view: hit.shelf === "waiting" ? "inbox" : "timeline", id: hit.id }),
        };
  const typed = words.trim().toLowerCase();
  const fits = (text: string) => ` ${text.toLowerCase()}`.includes(` ${typed}`);
  const pages = TABS.filter(
    ([tab, label]) => actions && typed.length > 2 && fits(`${label} ${TOPICS[tab]}`),
  ).map(([tab, label]): Pick => ({
    id: `settings ${tab}`,
    icon: <Settings aria-hidden />,
    label: `Settings: ${label}`,
    detail: TOPICS[tab],
    run: () => go({ view: "settings", tab }),
  }));
  const named = [...commands.filter(({ label }) => fits(label)), ...pages];
  const behind = (reply?.records ?? [])
    .slice(0, RECORDS)
    .map((record): Hit => ({ found: "record", ...record }));
  const asking: Pick[] =
    onAsk && overview.has_model && isQuestion && !asked?.understood
      ? [
          {
            id: "model",
            icon: <Sparkles aria-hidden />,
            label: "Ask the model",
            detail: "It can look in your ledger",
            run: () => onAsk(words),
          },
        ]
      : [];
  // Run once the sheet has gone, or it would take the focus back as it closes.
  const leave = (run: () => void) => () => {
    onClose();
    setTimeout(run);
  };
  const open = (filter: string) => () => go({ view: "find", filter });
  const filter = reply ? reply.filter : hits.length > 0 && words.trim();
  const isCut = reply ? reply.records.length > RECORDS : hits.length > RESULTS;
  const everything: Pick[] = filter
    ? [
        {
          id: "find",
          icon: <ListFilter aria-hidden />,
          label: isCut ? "There are more. Show them all" : "Show these in Find",
          detail: "With totals, and to edit together",
          run: open(filter),
        },
      ]
    : [];
  const listed = (reply ? behind : hits.slice(0, RESULTS)).map(found);
  // It is in sight when the list is cut short, and never takes Enter from the best result.
  const results = listed.toSpliced(isCut ? 1 : listed.length, 0, ...everything);
  const picks = [...named, ...asking, ...results].map((pick) => ({ ...pick, run: leave(pick.run) }));
  const chips = reply?.chips ?? [];
  const without = (index: number) =>
    chips
      .toSpliced(index, 1)
      .map(({ text }) => text)
      .join(" ");

  return (
    <Sheet label="Search and commands" onClose={onClose}>
      <Picker
        label="Search"
        placeholder={
          actions
            ? "Search, ask “who owes me money”, or type a command"
            : "Search, or ask “who owes me money”"
        }
        lead={
          reply && (
            <>
              <p className={reply.understood ? "answer" : "answer quiet"} role="status">
                {reply.answer}
              </p>
              {reply.filter && (
                <div className="answer-chips" role="group" aria-label="What was counted">
                  <Chips
                    chips={chips}
                    onChoose={leave(open(reply.filter))}
                    onRemove={(index) => leave(open(without(index)))()}
                  />
                </div>
              )}
            </>
          )
        }
        text={words}
        onText={setWords}
        picks={picks}
      >
        {error && <Problem>{error.message}</Problem>}
        {!error && !reply && typed && picks.length === 0 && (
          <p className="quiet">Nothing in your captures or ledger matches {quoted(words)}.</p>
        )}
      </Picker>
    </Sheet>
  );
}

/** Enough to tell one record from another like it. */
function detailOf(record: RecordView, formats: Formats): string {
  const day = record.incurred ?? record.date;
  const state = { done: "Done", settled: "Settled" }[record.status as string];
  const what = (record.kind === "obligation" && purposeOf(record)) || kindLabel(record);
  return [state, what, day && formats.day(day)].filter(Boolean).join(" · ");
}

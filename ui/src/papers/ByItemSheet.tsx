import { Plus } from "lucide-react";
import { type FormEvent, useState } from "react";

import { call, toFailure } from "../api/call";
import { useRead, write } from "../api/engine";
import type { CardView, DraftId } from "../api/generated";
import { basisFields } from "../bills/names";
import { Sheet } from "../components/Sheet";
import { Button, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { OWNER, partyName } from "../format/parties";
import { useShell } from "../shell/context";
import { PaperPicture } from "./PaperPicture";
import type { Paper } from "./usePapers";

interface Props {
  draft: DraftId;
  card: CardView;
  paper: Paper;
  onClose: () => void;
}

/** Giving a receipt's lines to people. The engine does all the arithmetic. */
export function ByItemSheet({ draft, card, paper, onClose }: Props) {
  const formats = useFormats();
  const { overview, say } = useShell();
  const currency = card.currency ?? overview.currency;
  const [people, setPeople] = useState([
    ...new Set([OWNER, ...(card.shared_as ?? []).map(({ name }) => name)]),
  ]);
  const [lines, setLines] = useState(
    paper.lines.map(({ title, amount }) => ({
      title,
      amount: formats.typedAmount(amount),
      takers: [] as number[],
    })),
  );
  const [names, setNames] = useState("");
  const [problem, setProblem] = useState<string>();
  const given = { id: draft, item: card.key, paper: paper.at, people, lines };
  const { data: split, error } = useRead("try_by_item", given, { keep: true });
  const complain = (failure: unknown) => setProblem(toFailure(failure).message);

  function addPeople(event: FormEvent) {
    event.preventDefault();
    const basis = basisFields({ amount: "", currency, thread: card.thread ?? "" });
    call("try_bill", { fields: [...basis, { field: "shares", value: names }] }).then(({ shares }) => {
      const isNew = (name: string) => people.every((own) => own.toLowerCase() !== name.toLowerCase());
      setPeople([...people, ...new Set(shares.map(({ name }) => name).filter(isNew))]);
      setNames("");
      setProblem(undefined);
    }, complain);
  }
  function change(at: number, changed: Partial<(typeof lines)[number]>) {
    setLines(lines.map((line, own) => (own === at ? { ...line, ...changed } : line)));
  }
  function save() {
    if (names.trim()) return setProblem("Add the names that you typed, or clear them.");
    write("split_by_item", given).then(({ step }) => {
      say({ text: step, then: "undo" });
      onClose();
    }, complain);
  }

  const rest = split && !error && Number(split.rest) !== 0 ? formats.money(split.rest, currency) : undefined;
  return (
    <Sheet label="Split by item" wide onClose={onClose}>
      <header>
        <h2>Who had what?</h2>
      </header>
      <div className="sheet-body by-item">
        <PaperPicture file={paper.file} marks={[]} card={undefined} />
        <div>
          <form onSubmit={addPeople}>
            <input
              aria-label="Add people"
              placeholder="Add people, e.g. Kim and Lee"
              value={names}
              onChange={({ target }) => setNames(target.value)}
            />
            <Button type="submit" disabled={!names.trim()}>
              Add
            </Button>
          </form>
          <ul>
            {lines.map(({ title, amount, takers }, at) => (
              // oxlint-disable-next-line react/no-array-index-key -- lines are only ever added at the end
              <li key={at} aria-label={title}>
                <span className="clipped" dir="auto">
                  {title}
                </span>
                <input
                  aria-label={`Price of ${title}`}
                  inputMode="decimal"
                  value={amount}
                  onChange={({ target }) => change(at, { amount: target.value })}
                />
                <div className="chips">
                  {people.map((name, who) => (
                    <button
                      type="button"
                      className="chip"
                      key={name}
                      aria-pressed={takers.includes(who)}
                      onClick={() =>
                        change(at, {
                          takers: takers.includes(who)
                            ? takers.filter((own) => own !== who)
                            : [...takers, who],
                        })
                      }
                    >
                      {partyName(name)}
                    </button>
                  ))}
                  {takers.length === 0 && people.length > 1 && (
                    <span className="quiet">{/^\s*[-−]/.test(amount) ? "In proportion" : "Everyone"}</span>
                  )}
                </div>
              </li>
            ))}
          </ul>
          <button
            type="button"
            className="add-item"
            onClick={() =>
              setLines([...lines, { title: `Line ${lines.length + 1}`, amount: "", takers: [] }])
            }
          >
            <Plus aria-hidden /> Add a line
          </button>
        </div>
        <footer>
          {rest && split?.is_rest_explained && (
            <p className="quiet">Tax, tip and discounts of {rest} are shared in proportion.</p>
          )}
          {rest && !split?.is_rest_explained && (
            <p className="doubt">
              The lines differ from the total by {rest}, and the receipt’s tax and tip do not explain that.
              Check for a missing or misread line. As it is, the difference is shared in proportion.
            </p>
          )}
          {(error || problem) && <Problem>{error?.message ?? problem}</Problem>}
          <dl aria-live="polite">
            {!error &&
              split?.shares.map((share, who) => (
                <div key={people[who]}>
                  <dt>{partyName(people[who] ?? "")}</dt>
                  <dd className="figure">{formats.money(share.amount, share.currency)}</dd>
                </div>
              ))}
          </dl>
          <Button onClick={onClose}>Cancel</Button>
          <Button look="primary" disabled={people.length < 2 || error !== null} onClick={save}>
            Use this split
          </Button>
        </footer>
      </div>
    </Sheet>
  );
}

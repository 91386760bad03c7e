import { Link2, TriangleAlert } from "lucide-react";

import type { BatchRow, RowChoice, RowMatch } from "../api/generated";
import { Segments } from "../components/Segments";
import { headlineText } from "../format/item";
import { type Formats, useFormats } from "../format/locale";
import { capitalised, quoted } from "../format/words";

function keyOf(choice: RowChoice): string {
  return choice.as === "join" ? choice.record : choice.as;
}

function optionsOf({ matches }: BatchRow): { choice: RowChoice; label: string }[] {
  const taking = matches.map(({ choice }, index) => ({
    choice,
    label: choice.as === "repayment" ? "Repayment" : matches.length > 1 ? `Join ${index + 1}` : "Join",
  }));
  return [
    ...taking,
    { choice: { as: "separate" }, label: "Keep separate" },
    { choice: { as: "leave_out" }, label: "Leave out" },
  ];
}

/** The choice after the row's own, going round. */
export function nextChoice(row: BatchRow): RowChoice {
  const choices = optionsOf(row).map(({ choice }) => choice);
  const at = choices.findIndex((choice) => keyOf(choice) === keyOf(row.choice));
  return choices[(at + 1) % choices.length] ?? row.choice;
}

function recordWords(record: RowMatch["record"], formats: Formats): string {
  const place = [record.date && formats.day(record.date), record.account].filter(Boolean);
  return [quoted(headlineText(record, formats)), ...place].join(", ");
}

function matchWords({ record, relation, certainty }: RowMatch, formats: Formats): string {
  const doubt = { sure: "", likely: "probably ", possible: "perhaps " }[certainty];
  if (relation === null) return capitalised(`${doubt}a repayment between you and ${record.title}`);
  const what = {
    clears: "already recorded as",
    receipt: "already recorded as",
    transfer: "the other side of",
    again: "already imported as",
  };
  return capitalised(`${doubt}${what[relation]} ${recordWords(record, formats)}`);
}

/** What a row seems to be, of all that is in the ledger, and the owner's choice of what to do about it. */
export function Matches({ row, onChoose }: { row: BatchRow; onChoose: (choice: RowChoice) => void }) {
  const formats = useFormats();
  const { matches, same_as } = row;
  if (matches.length === 0) {
    return (
      same_as && (
        <p className="flagged">
          <TriangleAlert aria-hidden /> Already recorded as {recordWords(same_as, formats)}
        </p>
      )
    );
  }
  const options = optionsOf(row);
  function choose(key: string) {
    const option = options.find(({ choice }) => keyOf(choice) === key);
    if (option) onChoose(option.choice);
  }
  return (
    <div className="row-matches">
      <div>
        {matches.map((match, index) => (
          <p key={match.record.id} className={match.certainty === "likely" ? "doubt" : "quiet"}>
            <Link2 aria-hidden /> {matches.length > 1 && `${index + 1}. `}
            {matchWords(match, formats)}
          </p>
        ))}
      </div>
      <Segments
        label={`What to do with line ${row.line}`}
        options={options.map(({ choice, label }) => [keyOf(choice), label])}
        value={keyOf(row.choice)}
        onChange={choose}
      />
    </div>
  );
}

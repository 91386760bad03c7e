import { X } from "lucide-react";

import { useRead } from "../api/engine";
import { IconButton, Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import { isNegative, unsigned } from "../money/signs";
import { isZero } from "../money/sum";
import { Completing } from "./Completing";
import { amountFields } from "./currency";
import { differenceOf } from "./difference";
import type { Values } from "./fields";

interface Props {
  values: Values;
  problem: string | undefined;
  onChange: (parts: string) => void;
}

type Line = [category: string, amount: string];

/** The field has a line for each part, `Gifts=20`, so that a half-typed one keeps its place. */
function linesOf(parts: string): Line[] {
  return (parts ? parts.split("\n") : []).map((line) => {
    const at = line.lastIndexOf("=");
    return at < 0 ? ["", ""] : [line.slice(0, at), line.slice(at + 1)];
  });
}

function textOf(lines: Line[]): string {
  return lines
    .map(([category, amount]) => (category || amount ? `${category}=${amount.replaceAll("=", "")}` : ""))
    .join("\n")
    .replace(/\n+$/, "");
}

/** Divides one purchase among categories. There is always an empty line for the next part. */
export function CategoryParts({ values, problem, onChange }: Props) {
  const { data: words } = useRead("vocabulary", {});
  const typed = linesOf(values.parts);
  const lines: Line[] = [...typed, ["", ""]];
  const set = (index: number, line: Line) => onChange(textOf(lines.with(index, line)));
  return (
    <div
      className="field wide category-parts"
      data-field="parts"
      role="group"
      aria-label="Divide among categories"
    >
      <span>Divide among categories</span>
      {lines.map(([category, amount], index) => (
        // oxlint-disable-next-line react/no-array-index-key -- a line is known by its place
        <div className="category-part" key={index}>
          <Completing
            label={`Category of part ${index + 1}`}
            placeholder={index === 0 ? "Category" : "Another category"}
            spellCheck={false}
            value={category}
            names={words?.categories ?? []}
            isList={false}
            onText={(text) => set(index, [text, amount])}
          />
          <input
            aria-label={`Amount of part ${index + 1}`}
            placeholder="Amount"
            autoComplete="off"
            value={amount}
            onChange={({ target }) => set(index, [category, target.value])}
          />
          {index < typed.length && (
            <IconButton
              icon={X}
              label={`Remove part ${index + 1}`}
              onClick={() => onChange(textOf(lines.toSpliced(index, 1)))}
            />
          )}
        </div>
      ))}
      <Left values={values} lines={typed.filter((line) => line.every((text) => text.trim()))} />
      {problem && <Problem>{problem}</Problem>}
    </div>
  );
}

/** What the finished lines leave of the amount, as the engine reads them. */
function Left({ values, lines }: { values: Values; lines: Line[] }) {
  const formats = useFormats();
  const fields = [
    ...amountFields(values.amount, values.currency),
    { field: "parts" as const, value: textOf(lines) },
  ];
  const { data: read, error } = useRead("try_fields", { kind: "transaction", fields }, { keep: true });
  if (error) return error.field === "parts" && <p className="doubt">{error.message}</p>;
  if (!read?.amount || !read.currency) return null;
  const parts = read.parts ?? [];
  if (parts.some(({ money }) => money.currency !== read.currency))
    return <p className="doubt">Each part must be in {read.currency}.</p>;

  const left = differenceOf(
    read.amount,
    parts.map(({ money }) => money.amount),
  );
  const figure = formats.money(unsigned(left), read.currency);
  if (isNegative(left)) return <p className="doubt">The parts are {figure} over the amount.</p>;
  // When the parts add up, the engine makes the first of them the purchase's own category.
  if (read.category || isZero(left)) return <p className="quiet">Nothing is left to divide.</p>;
  const own = values.category.trim();
  return (
    <p className="quiet">
      {figure} is left to divide. It stays {own ? `in ${own}` : "without a category"}.
    </p>
  );
}

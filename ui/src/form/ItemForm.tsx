import { useState } from "react";

import { useRead } from "../api/engine";
import type { Field, ItemKind, ItemView, Typed } from "../api/generated";
import { BillGrid } from "../bills/BillGrid";
import { gridOf, splitValues } from "../bills/grid";
import { isRefund, withPendingNames } from "../bills/names";
import { Button } from "../components/controls";
import { FIELD_LABELS, isPurchase } from "../format/item";
import { useFormats } from "../format/locale";
import { OWNER } from "../format/parties";
import { useShell } from "../shell/context";
import { FieldInput } from "./FieldInput";
import { Form } from "./Form";
import { ThisAndLater } from "./ThisAndLater";
import { currencyOf, useCurrencyOf, withoutCurrency } from "./currency";
import {
  OF_PAYMENT,
  SORTS,
  TIMES,
  type Values,
  applies,
  canBecome,
  changes,
  isSplit,
  labelFor,
  layoutOf,
  toValues,
} from "./fields";
import { useUnsaved } from "./unsaved";

interface Props {
  item: ItemView;
  /** A draft's item can become any kind, and a record only another direction of its own, or a bill. */
  purpose: "draft" | "new" | "record";
  /** Names what is being edited, so that unsaved changes are still there on coming back to it. */
  subject: string;
  doubts?: Field[];
  startIn?: Field | undefined;
  /** Changes that the form opens with. */
  preset?: Partial<Values> | undefined;
  /** `series` is whether the later days of a repeat move too. */
  onSave: (fields: Typed[], series: boolean) => Promise<void>;
  onCancel: () => void;
}

export function ItemForm({ item, purpose, subject, doubts = [], startIn, preset, onSave, onCancel }: Props) {
  const formats = useFormats();
  const { overview, say } = useShell();
  const { data: words } = useRead("vocabulary", {});
  const [start] = useState(() => toValues(item, formats, overview.currency));
  const [typed, setTyped] = useUnsaved(subject);
  const entered = { ...start, ...preset, ...typed };
  const values = { ...entered, currency: useCurrencyOf(entered.amount, entered.currency) };
  const isNew = purpose === "new";
  const [startGrid] = useState(() => gridOf(item, formats));
  // People who were typed before it became a bill wait in its box for names.
  const named = values.people !== start.people && values.people.trim() ? `${OWNER}, ${values.people}` : "";
  const grid = typed?.grid ?? { ...startGrid, names: named };
  const [isUnfolded, setUnfolded] = useState(false);
  const [isSeries, setSeries] = useState(false);
  const movesRepeat =
    purpose === "record" &&
    item.rrule !== undefined &&
    !item.done &&
    values.rrule === start.rrule &&
    TIMES.some((field) => values[field] !== start[field]);

  const followsStart = (field: Field) =>
    start[field] !== "" &&
    values[field] === start[field] &&
    ((field === "end_date" && values.date !== start.date) ||
      (field === "end_time" && values.time !== start.time));

  const kind = values.kind as ItemKind;
  const layout = layoutOf(values, isNew);
  // Until the owner's share is known, the grid could only show figures that stand in for the nets.
  const foldsGrid = kind === "bill" && item.my_share_unknown && !isUnfolded && !typed?.grid;
  const main = layout.main.filter((field) => field !== "shares" || !foldsGrid);
  const isTerm = (field: Field) => field === "scope" || field === "proof";
  // An ordinary action shows nothing of jobs, and a job shows all its terms.
  const more = layout.more.filter((field) =>
    field === "my_share" ? item.my_share_unknown : applies(field, values),
  );
  const isOfJob = (field: Field) =>
    values.job !== "" && (isTerm(field) || ["place", "amount", "currency"].includes(field));
  const isWanted = (field: Field) =>
    field === "currency"
      ? start.amount !== ""
      : ["after_done", "my_share", "other_account", ...OF_PAYMENT].includes(field) ||
        (field === "account" && isPurchase({ kind }) && Boolean(words?.accounts.length)) ||
        start[field] !== "" ||
        typed?.[field] !== undefined ||
        doubts.includes(field) ||
        field === startIn;
  const fields = [...main, ...more.filter((field) => isUnfolded || isWanted(field) || isOfJob(field))];
  const sorts = SORTS.filter((sort) =>
    purpose === "record" ? canBecome(item, sort) : purpose === "draft" || sort.kind !== "update",
  );
  const sort = sorts.find(
    ({ kind: other, direction = "" }) =>
      other === kind && (kind === "action" || direction === values.direction),
  );

  function changeSort(label: string) {
    const next = SORTS.find((other) => other.label === label);
    if (!next) return;
    // The day that money moved is not the day that a debt is due, unless words gave it.
    const isAssumed =
      !(isPurchase({ kind }) && isPurchase(next)) &&
      item.evidence?.date !== undefined &&
      !item.evidence.date.span &&
      values.date === start.date;
    const own: Partial<Values> =
      next.kind === kind
        ? {}
        : { nature: "", drafts_itself: next.kind === "action" ? "" : "yes", ...(isAssumed && { date: "" }) };
    if (kind === "bill" && next.kind === "action") own.shared = "yes";
    // Only a bill says that it is a refund by its sign.
    if (kind === "transaction" && next.kind === "bill" && values.nature === "refund" && values.amount)
      own.amount = `-${values.amount}`;
    if (kind === "bill" && isRefund(values)) own.amount = values.amount.replace(/[-−]/, "");
    setTyped({ ...typed, ...own, kind: next.kind, direction: next.direction ?? "" });
  }

  function change(field: Field, value: string) {
    const amount = field === "currency" ? withoutCurrency(values.amount) : values.amount;
    setTyped({ ...typed, ...(amount !== values.amount && { amount }), [field]: value });
  }

  async function save() {
    const saved = { ...entered, currency: await currencyOf(entered.amount, entered.currency) };
    const split = isSplit(saved) && splitValues(await withPendingNames(grid, saved, formats));
    // A new item's figure would be read in the home currency, whichever the form opened with.
    const fields = changes({ ...saved, ...split }, isNew ? { currency: overview.currency } : start);
    await onSave(fields, movesRepeat && isSeries);
    setTyped(undefined);
  }

  function leave() {
    if (typed)
      say({ text: "Your changes are not saved. Edit the note again to go on with them.", staysInView: true });
    onCancel();
  }

  const isMoney = main.includes("amount") && kind !== "update" && kind !== "account";
  const figure = item.my_share_unknown ? "my_share" : item.thing ? "thing" : "amount";
  const first = startIn ?? (!isNew && isMoney ? figure : main[0]) ?? "kind";
  const [startField, setStartField] = useState<Field>(
    first === "direction" && kind !== "action" ? "kind" : first,
  );
  const folded = more.filter((field) => !fields.includes(field));
  return (
    <Form
      label={isNew ? "New item" : "Edit"}
      saveLabel={purpose === "draft" ? "Save and accept" : "Save"}
      startIn={startField}
      fields={fields.includes("shares") ? [...fields, "paid"] : fields}
      onSave={save}
      onCancel={() => {
        // This replaces what `leave` may have said.
        if (typed && kind === "note") say({ text: "Discarded your changes." });
        setTyped(undefined);
        onCancel();
      }}
      onLeave={kind === "note" ? leave : undefined}
      foot={
        folded.length > 0 && (
          <Button
            look="link"
            onClick={() => {
              setUnfolded(true);
              setStartField(folded[0] ?? startField);
            }}
          >
            More fields
          </Button>
        )
      }
    >
      {(failure) => (
        <>
          {sorts.length > 1 && (
            <label
              className="field wide"
              data-field="kind"
              data-doubt={doubts.includes("kind") || doubts.includes("direction") || undefined}
            >
              <span>{FIELD_LABELS.kind}</span>
              <select value={sort?.label ?? ""} onChange={(event) => changeSort(event.target.value)}>
                {!sort && <option value="">Choose…</option>}
                {sorts.map(({ label }) => (
                  <option key={label}>{label}</option>
                ))}
              </select>
            </label>
          )}
          {fields.map((field) =>
            field === "shares" ? (
              <BillGrid
                key={field}
                grid={grid}
                basis={values}
                isDoubted={doubts.includes("shares") || doubts.includes("paid")}
                failure={failure?.field === "shares" || failure?.field === "paid" ? failure : undefined}
                onChange={(next) => setTyped({ ...typed, grid: next })}
              />
            ) : (
              <FieldInput
                key={field}
                field={field}
                // The first day of a repeat is one to come.
                kind={field === "date" && main.includes("drafts_itself") ? "action" : kind}
                label={labelFor(field, values, isNew)}
                value={values[field]}
                isChanged={values[field] !== start[field]}
                isDoubted={doubts.includes(field)}
                note={followsStart(field) ? "Moves with the start." : undefined}
                problem={failure?.field === field ? failure.message : undefined}
                onChange={(value) => change(field, value)}
              />
            ),
          )}
          {movesRepeat && <ThisAndLater isChosen={isSeries} onChange={setSeries} />}
        </>
      )}
    </Form>
  );
}

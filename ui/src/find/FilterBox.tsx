import "./find.css";

import { ListFilter } from "lucide-react";
import { type KeyboardEvent, type ReactNode, useId, useRef, useState } from "react";

import { queryClient, readOf, useRead } from "../api/engine";
import type { Completion } from "../api/generated";
import { Problem } from "../components/controls";
import { useKeys } from "../keys/useKeys";
import { Chips } from "./Chips";

interface Props {
  value: string;
  /** Hears only of filters that can be read. */
  onChange: (filter: string) => void;
  /** Beside the box. */
  children?: ReactNode;
}

const joined = (...parts: string[]) => parts.join(" ").trim();
const isReadable = (filter: string) =>
  queryClient.fetchQuery(readOf("explain_filter", { filter })).then(
    ({ mistake }) => !mistake,
    () => false,
  );

/** A filter as chips, with a box that completes the next one. */
export function FilterBox({ value, onChange, children }: Props) {
  const id = useId();
  const box = useRef<HTMLInputElement>(null);
  // `told` is the filter as the view last heard it, so that a change from outside can be told apart.
  const [own, setOwn] = useState({ told: value, kept: value, draft: "" });
  if (own.told !== value) setOwn({ told: value, kept: value, draft: "" });
  const { kept, draft } = own;
  const [isOpen, setOpen] = useState(false);
  const [at, setAt] = useState(-1);
  const turn = useRef(0);
  const { data: whole } = useRead("explain_filter", { filter: kept }, { keep: true });
  const { data: next } = useRead("explain_filter", { filter: draft }, { keep: true });
  const chips = whole?.mistake ? [{ text: kept, label: kept }] : (whole?.chips ?? []);
  const completions = isOpen ? (next?.completions ?? []) : [];
  const mistake = completions.length > 0 ? undefined : (draft && next?.mistake) || whole?.mistake;
  // On a job, F funds it.
  useKeys({ f: () => box.current?.focus() }, true);

  /** With `keeps`, the draft becomes chips, if it can be read. */
  async function change(newKept: string, newDraft: string, keeps = false) {
    const [mine, all] = [++turn.current, joined(newKept, newDraft)];
    setOwn((old) => ({ ...old, kept: newKept, draft: newDraft }));
    setAt(-1);
    // Beside a mistake, the view shows what the chips find, and not a word that was half typed.
    const told = (await isReadable(all)) ? all : (await isReadable(newKept)) ? newKept : undefined;
    if (mine !== turn.current || told === undefined) return;
    setOwn(
      keeps && told === all ? { told, kept: told, draft: "" } : { told, kept: newKept, draft: newDraft },
    );
    onChange(told);
  }
  /** Enter may come before the draft has been read, and a mistake then takes the keyboard back. */
  async function finish() {
    box.current?.blur();
    if (!draft || (await isReadable(draft))) return;
    box.current?.focus();
    setOpen(false);
  }
  const without = (index: number) => joined(...chips.toSpliced(index, 1).map(({ text }) => text));
  function edit(index: number) {
    box.current?.focus();
    void change(joined(without(index), draft), chips[index]?.text ?? "");
    setOpen(true);
  }
  function take({ filter, is_whole: isWhole }: Completion) {
    void change(kept, filter, isWhole);
    setOpen(!isWhole);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    const { key, currentTarget } = event;
    const [chosen, step] = [completions[at], { ArrowDown: 1, ArrowUp: -1 }[key]];
    if (event.nativeEvent.isComposing) return;
    if (step && completions.length > 0) {
      const index = (Math.max(at + step, -1) + completions.length) % completions.length;
      setAt(index);
      document.getElementById(`${id}-${index}`)?.scrollIntoView({ block: "nearest" });
    } else if (chosen && (key === "Enter" || key === "Tab")) take(chosen);
    else if (key === "Backspace" && !draft && chips.length > 0) edit(chips.length - 1);
    else if (key === "Enter") void finish();
    else if (["Escape", "ArrowDown"].includes(key)) currentTarget.blur();
    else return;
    event.preventDefault();
  }

  return (
    <div className="filter" role="search">
      <div className="filter-box">
        <ListFilter aria-hidden />
        <Chips chips={chips} onChoose={edit} onRemove={(index) => void change(without(index), draft)} />
        <input
          ref={box}
          role="combobox"
          aria-label="Filter"
          aria-expanded={completions.length > 0}
          aria-controls={id}
          aria-activedescendant={completions[at] ? `${id}-${at}` : undefined}
          placeholder={chips.length > 0 ? "" : "Filter by words, a name, an amount or a period (F)"}
          spellCheck={false}
          autoComplete="off"
          value={draft}
          onChange={({ target }) => (void change(kept, target.value), setOpen(true))}
          onKeyDown={onKeyDown}
          onFocus={() => setOpen(true)}
          onClick={() => setOpen(true)}
          onBlur={() => (void change(kept, draft, true), setOpen(false))}
        />
        {/* oxlint-disable-next-line jsx-a11y/interactive-supports-focus -- the text box keeps the focus */}
        <div
          role="listbox"
          id={id}
          aria-label="Ways to filter"
          hidden={completions.length === 0}
          onMouseDown={(event) => event.preventDefault()}
        >
          {completions.map((own, index) => (
            // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the text box takes the keys
            <div
              role="option"
              tabIndex={-1}
              key={own.filter}
              id={`${id}-${index}`}
              aria-selected={index === at}
              onClick={() => take(own)}
            >
              <span className="clipped">{own.label}</span>
              <span className="clipped quiet">{own.detail}</span>
            </div>
          ))}
        </div>
      </div>
      {children}
      {mistake && <Problem>{mistake.message}</Problem>}
    </div>
  );
}

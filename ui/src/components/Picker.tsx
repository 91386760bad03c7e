import { type KeyboardEvent, type ReactNode, useId, useState } from "react";

import { focusOnMount } from "./controls";

export interface Pick {
  id: string;
  icon?: ReactNode;
  label: string;
  detail?: ReactNode;
  run: () => void;
}

interface Props {
  label: string;
  placeholder: string;
  text: string;
  onText: (text: string) => void;
  picks: Pick[];
  /** Whether Enter waits for something to be typed or chosen, as no line is a fair guess. */
  needsChoice?: boolean;
  /** Shown over the list. */
  lead?: ReactNode;
  /** Shown under the list: why it is empty, or what went wrong. */
  children?: ReactNode;
}

/** A text box over a list. The arrow keys move, and Enter takes the first or the chosen one. */
export function Picker({ label, placeholder, text, onText, picks, needsChoice, lead, children }: Props) {
  const id = useId();
  const [chosen, setChosen] = useState<string>();
  const unchosen = needsChoice && !text.trim() ? -1 : 0;
  const at = Math.max(
    unchosen,
    picks.findIndex((pick) => pick.id === chosen),
  );

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      const next = (Math.max(at + step, -1) + picks.length) % picks.length;
      setChosen(picks[next]?.id);
      document.getElementById(`${id}-${next}`)?.scrollIntoView({ block: "nearest" });
    } else if (event.key === "Enter" && !event.nativeEvent.isComposing) {
      picks[at]?.run();
    } else {
      return;
    }
    event.preventDefault();
  }

  return (
    <div className="picker">
      <input
        ref={focusOnMount}
        role="combobox"
        aria-label={label}
        aria-expanded={picks.length > 0}
        aria-controls={id}
        aria-activedescendant={picks[at] ? `${id}-${at}` : undefined}
        placeholder={placeholder}
        spellCheck={false}
        value={text}
        onChange={(event) => {
          setChosen(undefined);
          onText(event.target.value);
        }}
        onKeyDown={onKeyDown}
      />
      {lead}
      <div role="listbox" id={id} aria-label={label} hidden={picks.length === 0}>
        {picks.map((pick, index) => (
          // oxlint-disable-next-line jsx-a11y/click-events-have-key-events -- the text box takes the keys
          <div
            role="option"
            tabIndex={-1}
            key={pick.id}
            id={`${id}-${index}`}
            aria-selected={index === at}
            onPointerMove={() => setChosen(pick.id)}
            onClick={pick.run}
          >
            {pick.icon}
            <span className="clipped">{pick.label}</span>
            <span className="quiet">{pick.detail}</span>
          </div>
        ))}
      </div>
      {children}
    </div>
  );
}

import { type ComponentProps, type KeyboardEvent, useId, useState } from "react";

import { reveal } from "../components/controls";

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  value: string;
  names: string[];
  onText: (text: string) => void;
}

const MOST_SHOWN = 8;

/** A box for any text, which offers the names that fit it. The arrow keys pick one, and Tab completes. */
export function Completing({ value, names, onText, ...input }: Props) {
  const id = useId();
  const [{ isOffering, at }, setOffer] = useState({ isOffering: false, at: -1 });
  // Tab completes only what was just typed, and never a name that was already there.
  const [hasTyped, setTyped] = useState(false);
  const typed = value.trim().toLowerCase();
  const matches = [...new Set(names)].filter((name) => name.toLowerCase().includes(typed));
  const shown = isOffering ? matches.slice(0, MOST_SHOWN) : [];
  const close = () => setOffer({ isOffering: false, at: -1 });
  function take(name: string | undefined) {
    if (name) onText(name);
    close();
  }

  function onKeyDown(event: KeyboardEvent) {
    const { key, shiftKey, nativeEvent } = event;
    if (nativeEvent.isComposing) return;
    const last = Math.min(matches.length, MOST_SHOWN) - 1;
    if (key === "Tab" && !shiftKey && shown.length > 0)
      return take(
        shown[at] ?? matches.find((name) => hasTyped && typed && name.toLowerCase().startsWith(typed)),
      );
    if (key === "ArrowDown") setOffer({ isOffering: true, at: Math.min(at + 1, last) });
    else if (key === "ArrowUp") setOffer({ isOffering: true, at: at < 0 ? last : at - 1 });
    else if (key === "Enter" && shown[at]) take(shown[at]);
    else if (key === "Escape" && shown.length > 0) close();
    else return;
    event.preventDefault();
  }

  return (
    <div className="completing">
      <input
        {...input}
        role="combobox"
        autoComplete="off"
        aria-autocomplete="list"
        aria-expanded={shown.length > 0}
        aria-controls={id}
        aria-activedescendant={shown[at] && `${id}-${at}`}
        value={value}
        onChange={({ target }) => {
          setOffer({ isOffering: true, at: -1 });
          setTyped(true);
          onText(target.value);
        }}
        onClick={() => setOffer({ isOffering: true, at: -1 })}
        onKeyDown={onKeyDown}
        onFocus={() => setTyped(false)}
        onBlur={close}
      />
      {shown.length > 0 && (
        <div role="listbox" id={id} aria-label="Suggestions" ref={reveal}>
          {shown.map((name, index) => (
            <div
              role="option"
              tabIndex={-1}
              key={name}
              id={`${id}-${index}`}
              aria-selected={index === at}
              onMouseDown={(event) => {
                // The box keeps the focus.
                event.preventDefault();
                take(name);
              }}
            >
              {name}
            </div>
          ))}
        </div>
      )}
    </div>
  );
}

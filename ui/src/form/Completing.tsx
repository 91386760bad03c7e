import { type ComponentProps, use, useRef, useState } from "react";
import {
  ComboBox,
  ComboBoxStateContext,
  Input,
  type Key,
  ListBox,
  ListBoxItem,
  Popover,
} from "react-aria-components";

interface Props extends Omit<ComponentProps<typeof Input>, "onChange"> {
  label: string;
  value: string;
  names: string[];
  /** Whether the box takes several names, with commas between them. */
  isList: boolean;
  onText: (text: string) => void;
}

const MOST_SHOWN = 8;

/** The names that fit the text, or else the last part of a list. Each `id` is the text that choosing it leaves. */
function optionsFor(text: string, names: string[], isList: boolean) {
  const fitting = (typed: string) =>
    [...new Set(names)].filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const parts = (isList && fitting(text).length === 0 ? text.split(",") : [text]).map((part) => part.trim());
  const earlier = parts.slice(0, -1);
  return fitting(parts.at(-1) ?? "")
    .filter((name) => !earlier.includes(name))
    .slice(0, MOST_SHOWN)
    .map((name) => ({ id: [...earlier, name].join(", "), name }));
}

/** A box for any text, which offers the names that fit it. Tab and Enter take only one that the arrow keys have highlighted. */
export function Completing({ label, value, names, isList, onText, ...input }: Props) {
  // The names open below the whole field, so that the line under the box stays in sight.
  const field = useRef<Element>(null);
  // The list closes only when the combo box sees its value change.
  const [picked, setPicked] = useState<Key | null>(null);
  return (
    <ComboBox
      ref={(box) => void (field.current = box?.closest(".field") ?? box)}
      aria-label={label}
      allowsCustomValue
      items={optionsFor(value, names, isList)}
      inputValue={value}
      onInputChange={onText}
      value={picked === value ? picked : null}
      onChange={(name) => {
        setPicked(name);
        if (name !== null) onText(String(name));
      }}
    >
      <Box {...input} />
      <Popover className="completing" triggerRef={field} offset={4}>
        <ListBox<{ id: string; name: string }> shouldFocusOnHover={false}>
          {({ id, name }) => <ListBoxItem textValue={id}>{name}</ListBoxItem>}
        </ListBox>
      </Popover>
    </ComboBox>
  );
}

function Box(input: ComponentProps<typeof Input>) {
  const state = use(ComboBoxStateContext);
  return (
    <Input
      {...input}
      onClick={() => state?.open()}
      // These move the cursor, and would otherwise pick a name.
      onKeyDownCapture={(event) => ["Home", "End"].includes(event.key) && event.stopPropagation()}
    />
  );
}

import { type ComponentProps, use, useState } from "react";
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
  onText: (text: string) => void;
}

const MOST_SHOWN = 8;

/** The names that fit the text, or else its last part after a comma. Each `id` is the text that choosing it leaves. */
function optionsFor(text: string, names: string[]) {
  const fitting = (typed: string) =>
    [...new Set(names)].filter((name) => name.toLowerCase().includes(typed.trim().toLowerCase()));
  const parts = (fitting(text).length > 0 ? [text] : text.split(",")).map((part) => part.trim());
  const earlier = parts.slice(0, -1);
  return fitting(parts.at(-1) ?? "")
    .filter((name) => !earlier.includes(name))
    .slice(0, MOST_SHOWN)
    .map((name) => ({ id: [...earlier, name].join(", "), name }));
}

/** A box for any text, which offers the names that fit it. Tab and Enter take only one that the arrow keys have highlighted. */
export function Completing({ label, value, names, onText, ...input }: Props) {
  // The list closes only when the combo box sees its value change.
  const [picked, setPicked] = useState<Key | null>(null);
  return (
    <ComboBox
      aria-label={label}
      allowsCustomValue
      items={optionsFor(value, names)}
      inputValue={value}
      onInputChange={onText}
      value={picked === value ? picked : null}
      onChange={(name) => {
        setPicked(name);
        if (name !== null) onText(String(name));
      }}
    >
      <Box {...input} />
      <Popover className="completing" offset={4}>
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

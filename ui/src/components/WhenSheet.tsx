import { AlarmClock, CalendarDays, CircleOff } from "lucide-react";
import { type ReactNode, useState } from "react";

import { toFailure } from "../api/call";
import { useRead } from "../api/engine";
import { useFormats } from "../format/locale";
import { type Pick, Picker } from "./Picker";
import { Sheet } from "./Sheet";
import { Problem } from "./controls";

interface Props {
  label: string;
  presets: string[];
  /** Choices that are not a time, by their labels. */
  others?: Record<string, () => Promise<unknown>>;
  /** Whether the words are read as a moment to come, or as any day. */
  meaning: "moment" | "day";
  onPick: (words: string) => Promise<unknown>;
  onClose: () => void;
  /** Shown under the choices. */
  children?: ReactNode;
}

const FRIDAY = 5;
const isOwnDay = (preset: string) => preset !== "Saturday" || new Date().getDay() !== FRIDAY;

/** Asks when, with a few ready answers, and shows how each would be read. */
export function WhenSheet({ label, presets, others = {}, meaning, onPick, onClose, children }: Props) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const attempt = (act: () => Promise<unknown>) => () =>
    void act().then(onClose, (error: unknown) => setProblem(toFailure(error).message));

  const typed = text.trim().toLowerCase();
  const named = Object.entries(others).filter(([name]) => name.toLowerCase().startsWith(typed));
  const times: Pick[] = (typed ? [text] : presets.filter(isOwnDay)).map((words) => ({
    id: words,
    icon: meaning === "day" ? <CalendarDays aria-hidden /> : <AlarmClock aria-hidden />,
    label: words,
    detail: meaning === "day" ? <Day words={words} /> : <Moment words={words} />,
    run: attempt(() => onPick(words)),
  }));
  const rest = named.map(([name, act]) => ({
    id: `other ${name}`,
    icon: <CircleOff aria-hidden />,
    label: name,
    run: attempt(act),
  }));
  return (
    <Sheet label={label} onClose={onClose}>
      <Picker
        label={label}
        placeholder={`${label}… try “fri 3pm”`}
        text={text}
        onText={setText}
        picks={typed.length > 3 && rest.length > 0 ? rest : [...times, ...rest]}
      >
        {children}
        {problem && <Problem>{problem}</Problem>}
      </Picker>
    </Sheet>
  );
}

function Moment({ words }: { words: string }) {
  const formats = useFormats();
  const { data } = useRead("try_snooze", { until: words });
  return data && formats.moment(data);
}

function Day({ words }: { words: string }) {
  const formats = useFormats();
  const { data } = useRead("try_fields", { kind: "action", fields: [{ field: "date", value: words }] });
  return (
    data?.date &&
    [formats.fullDay(data.date), data.time && formats.time(data.time)].filter(Boolean).join(", ")
  );
}

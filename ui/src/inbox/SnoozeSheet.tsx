import { AlarmClock, AlarmClockOff } from "lucide-react";
import { useState } from "react";

import { useRead } from "../api/engine";
import type { CaptureView } from "../api/generated";
import { toFailure } from "../api/tauri";
import { type Pick, Picker } from "../components/Picker";
import { Sheet } from "../components/Sheet";
import { Problem } from "../components/controls";
import { useFormats } from "../format/locale";
import type { Decisions } from "./useDecisions";

interface Props {
  captures: CaptureView[];
  decisions: Decisions;
  onClose: () => void;
}

const PRESETS = ["Tomorrow", "In 3 hours", "Saturday", "Next Monday", "In a month"];

export function SnoozeSheet({ captures, decisions, onClose }: Props) {
  const [text, setText] = useState("");
  const [problem, setProblem] = useState<string>();
  const snooze = (until?: string) => () =>
    void decisions
      .snooze(captures, until)
      .then(onClose, (error: unknown) => setProblem(toFailure(error).message));

  const picks: Pick[] = (text.trim() ? [text] : PRESETS).map((until) => ({
    id: until,
    icon: <AlarmClock aria-hidden />,
    label: until,
    detail: <Meaning until={until} />,
    run: snooze(until),
  }));
  if (!text && captures.some(({ draft }) => draft.snoozed_until)) {
    picks.unshift({
      id: "wake",
      icon: <AlarmClockOff aria-hidden />,
      label: "Back to the inbox now",
      run: snooze(),
    });
  }
  return (
    <Sheet label="Snooze" onClose={onClose}>
      <Picker
        label="Snooze until"
        placeholder="Snooze until… try “fri 3pm”"
        text={text}
        onText={setText}
        picks={picks}
      >
        {problem && <Problem>{problem}</Problem>}
      </Picker>
    </Sheet>
  );
}

function Meaning({ until }: { until: string }) {
  const formats = useFormats();
  const { data } = useRead("try_snooze", { until });
  return data && formats.moment(data);
}

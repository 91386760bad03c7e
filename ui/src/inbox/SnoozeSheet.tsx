import type { CaptureView } from "../api/generated";
import { WhenSheet } from "../components/WhenSheet";
import type { Decisions } from "./useDecisions";

interface Props {
  captures: CaptureView[];
  decisions: Decisions;
  onClose: () => void;
}

export function SnoozeSheet({ captures, decisions, onClose }: Props) {
  const isAsleep = captures.some(({ draft }) => draft.snoozed_until);
  return (
    <WhenSheet
      label="Snooze until"
      presets={["Tomorrow", "In 3 hours", "Saturday", "Next Monday", "In a month"]}
      others={isAsleep ? { "Back to the inbox now": () => decisions.snooze(captures, undefined) } : {}}
      meaning="moment"
      onPick={(until) => decisions.snooze(captures, until)}
      onClose={onClose}
    />
  );
}

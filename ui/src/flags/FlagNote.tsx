import "./flags.css";

import { TriangleAlert } from "lucide-react";

import type { FlagView } from "../api/generated";
import { Button } from "../components/controls";
import { placeOf, useShell } from "../shell/context";
import { dismissalOf } from "./topics";
import { useFlagActions } from "./useFlags";

/** One flag with its fixes. `beside` is the record that it is shown next to, which needs no link. */
export function FlagNote({ flag, beside, canMute }: { flag: FlagView; beside?: string; canMute?: boolean }) {
  const { go } = useShell();
  const { fix, dismiss, mute } = useFlagActions(flag);
  const other = flag.records.find(({ id }) => id !== beside);
  return (
    <div className="flag">
      <TriangleAlert className="flagged" aria-hidden />
      <div>
        <p>{flag.message}</p>
        {flag.fixes.map(({ label }, index) => (
          <Button key={label} look="link" onClick={() => fix(index)}>
            {label}
          </Button>
        ))}
        {dismissalOf(flag) && (
          <Button look="link" onClick={dismiss}>
            {dismissalOf(flag)}
          </Button>
        )}
        {canMute && flag.thread && (
          <Button look="link" onClick={() => mute(true)}>
            Mute in this thread
          </Button>
        )}
        {other && (
          <Button look="link" onClick={() => go(placeOf(other))}>
            Show
          </Button>
        )}
      </div>
    </div>
  );
}

import "./models.css";

import {
  CircleAlert,
  CircleCheck,
  CirclePause,
  CloudOff,
  Hourglass,
  LoaderCircle,
  type LucideIcon,
  Sparkles,
  ThumbsDown,
  ThumbsUp,
} from "lucide-react";
import { type ReactNode, useState } from "react";

import { write } from "../api/engine";
import type { Recovery, RunState, RunView, Steering } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";
import { Button, IconButton } from "../components/controls";
import { useCopy } from "../components/useCopy";
import { useFormats } from "../format/locale";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";
import { ProfileSheet } from "./ProfileSheet";
import { SentSheet } from "./SentSheet";

const ICONS: Record<RunState, LucideIcon> = {
  idle: CirclePause,
  validating: LoaderCircle,
  queued: Hourglass,
  generating: LoaderCircle,
  streaming: LoaderCircle,
  tool_use: LoaderCircle,
  needs_input: CircleAlert,
  partial: CirclePause,
  low_confidence: CircleAlert,
  review_required: Sparkles,
  complete: CircleCheck,
  rate_limited: Hourglass,
  provider_error: CircleAlert,
  safety_blocked: CircleAlert,
  offline: CloudOff,
};

const LABELS: Record<Recovery, string> = {
  cancel: "Cancel",
  keep: "Stop and keep these",
  retry: "Send again",
  switch_profile: "Switch profile",
  settings: "Open Settings",
  edit: "Edit",
  copy: "Copy the words",
  manual: "Go on by hand",
  copy_diagnostics: "Copy diagnostics",
};
const HINTS: Partial<Record<Recovery, string>> = { retry: "M", cancel: "Shift M", manual: "Shift M" };

interface Props {
  run: RunView;
  /** Opens the owner's own form, where there is one. */
  onEdit?: () => void;
  children?: ReactNode;
}

/** What a model is doing, and every way on from there. It never takes the focus. */
export function RunStatus({ run, onEdit, children }: Props) {
  const { go, complain } = useShell();
  const formats = useFormats();
  const [sheet, setSheet] = useState<"sent" | "profile">();
  useRefreshAt(run.changesAt);
  const id = run.requestId ?? "";

  const steer = (how: Steering, profile?: string) =>
    void write("steer", { id, how, profile }).catch(complain);
  const copy = useCopy();
  const ways: Record<Recovery, (() => void) | undefined> = {
    cancel: () => steer("cancel"),
    keep: () => steer("keep"),
    retry: () => steer("retry"),
    switch_profile: () => setSheet("profile"),
    settings: () => go({ view: "settings", tab: "models" }),
    edit: onEdit,
    copy: () => copy(run.preservedInput, "your words"),
    manual: () => steer("cancel"),
    copy_diagnostics: () => copy(diagnostics(run), "the diagnostics, which hold no words of yours"),
  };
  const offered = run.recovery.filter((way) => ways[way]);
  const keyed = (hint: string) => offered.filter((way) => HINTS[way] === hint).map((way) => ways[way])[0];
  useKeys({ m: keyed("M"), "shift+m": keyed("Shift M") });

  const Icon = ICONS[run.state];
  const { provenance: from, error } = run;
  const retriesAt = error && run.changesAt && ` Next try: ${formats.moment(run.changesAt)}.`;
  return (
    <div className="run" data-state={run.state}>
      <Icon aria-hidden />
      <div>
        <p aria-live="polite">
          {run.message}
          {retriesAt}
        </p>
        {children}
        {offered.length > 0 && (
          <div className="run-ways">
            {offered.map((way) => (
              <Button key={way} hint={HINTS[way]} onClick={ways[way]}>
                {LABELS[way]}
              </Button>
            ))}
          </div>
        )}
        {from?.model && (
          <footer className="quiet">
            <span className="clipped" title={from.server ?? undefined}>
              {from.profile} · {from.model}
            </span>
            <Button look="link" onClick={() => setSheet("sent")}>
              What was sent
            </Button>
            {!run.progress && !error && run.state !== "idle" && <Feedback key={id} id={id} />}
          </footer>
        )}
      </div>
      {sheet === "sent" && <SentSheet id={id} onClose={() => setSheet(undefined)} />}
      {sheet === "profile" && (
        <ProfileSheet onPick={(name) => steer("retry", name)} onClose={() => setSheet(undefined)} />
      )}
    </div>
  );
}

function Feedback({ id }: { id: string }) {
  const { complain } = useShell();
  const [isGiven, setGiven] = useState(false);
  const give = (helpful: boolean) => () =>
    void write("feedback", { id, helpful }).then(() => setGiven(true), complain);
  return isGiven ? (
    <span>Noted on this device</span>
  ) : (
    <span>
      <IconButton icon={ThumbsUp} label="This helped" onClick={give(true)} />
      <IconButton icon={ThumbsDown} label="This did not help" onClick={give(false)} />
    </span>
  );
}

/** Picked field by field, so that none of the owner's words can be in it. */
function diagnostics({ requestId, state, error, tool, provenance }: RunView): string {
  const { provider, model, server } = provenance ?? {};
  return JSON.stringify({ requestId, state, error, tool, provider, model, server }, null, 2);
}

import { Lock } from "lucide-react";

import { write } from "../api/engine";
import type { CaptureView } from "../api/generated";
import { Button } from "../components/controls";
import { useKeys } from "../keys/useKeys";
import { useShell } from "../shell/context";

/** Under a capture's words: who may be shown them, and what a model can be asked about them. */
export function ModelTools({ capture }: { capture: CaptureView }) {
  const { overview, say, complain } = useShell();
  const { id, run, source } = capture;
  const isTyped = ["window", "command_line", "folder"].includes(source);
  const isOpen = capture.status === "pending" && capture.draft.items.every(({ record }) => !record);
  const mayAsk = overview.has_model && isTyped && isOpen && !capture.private && !run.progress;
  const read =
    mayAsk && !run.requestId ? () => void write("assign", { read: id }).catch(complain) : undefined;
  const check = mayAsk ? () => void write("assign", { check: id }).catch(complain) : undefined;
  const togglePrivate = () =>
    void write("set_private", { id, private: !capture.private }).then(
      ({ step }) => say({ text: step }),
      complain,
    );
  useKeys({ m: read, q: check, p: togglePrivate });
  return (
    <>
      {read && (
        <Button look="link" onClick={read}>
          Read with the model
        </Button>
      )}
      {check && (
        <Button look="link" onClick={check}>
          Check this draft
        </Button>
      )}
      {(overview.has_model || overview.agents_read || overview.has_phone_pages || capture.private) && (
        <Button look="link" onClick={togglePrivate}>
          {capture.private && <Lock aria-hidden />}
          {capture.private ? "Private: allow models" : "Make private"}
        </Button>
      )}
    </>
  );
}

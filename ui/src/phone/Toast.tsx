import { X } from "lucide-react";
import { useEffect, useEffectEvent } from "react";

import { Button, IconButton } from "../components/controls";
import type { Notice } from "../shell/context";

const SHOWN_MS = 6000;

interface Props {
  notice: Notice;
  onUndo: (way: "undo" | "redo") => void;
  onGone: () => void;
}

/** What has just been done. A failure stays until it is closed. */
export function Toast({ notice, onUndo, onGone }: Props) {
  const leave = useEffectEvent(onGone);
  useEffect(() => {
    const timer = notice.failed ? undefined : setTimeout(() => leave(), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  const { then } = notice;
  return (
    <div className="toast">
      <p role={notice.failed ? "alert" : "status"}>{notice.text}</p>
      {then ? (
        <Button look="link" onClick={() => onUndo(then)}>
          {then === "undo" ? "Undo" : "Redo"}
        </Button>
      ) : (
        <IconButton icon={X} label="Close" onClick={onGone} />
      )}
    </div>
  );
}

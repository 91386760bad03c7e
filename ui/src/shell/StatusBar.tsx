import { CircleAlert } from "lucide-react";

import { Button, Kbd } from "../components/controls";
import { SyncBadge } from "../sync/SyncBadge";
import { Learned } from "./Learned";
import type { Notice } from "./context";

interface Props {
  notice: Notice | undefined;
  actions: Record<"undo" | "redo" | "keys", () => void>;
}

export function StatusBar({ notice, actions }: Props) {
  return (
    <footer className="status-bar">
      <p role="status" className={notice?.failed ? "problem" : undefined}>
        {notice?.failed && <CircleAlert aria-hidden />}
        {notice?.text}
      </p>
      {notice?.then && (
        <Button look="link" hint="Z" onClick={actions.undo}>
          {notice.then === "undo" ? "Undo" : "Undo more"}
        </Button>
      )}
      {notice?.then === "redo" && (
        <Button look="link" hint="Shift Z" onClick={actions.redo}>
          Redo
        </Button>
      )}
      {notice?.lessons && <Learned lessons={notice.lessons} />}
      <span className="hints">
        <span className="while-typing">
          <Kbd>Esc</Kbd> to review
        </span>
        <span className="while-reviewing">
          <Kbd>J</Kbd> <Kbd>K</Kbd> move
        </span>
        <button type="button" onClick={actions.keys}>
          <Kbd>?</Kbd> all keys
        </button>
      </span>
      <SyncBadge />
    </footer>
  );
}

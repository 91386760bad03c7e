import { useEffect, useRef, useState } from "react";

import { toFailure } from "../api/call";
import type { OverviewReply } from "../api/generated";
import { closeWindow } from "../api/tauri";
import { Kbd } from "../components/controls";
import { CaptureBox, type CaptureBoxHandle } from "./CaptureBox";
import type { Unsent } from "./useTyping";

/** Apart from the main window's, which may hold other words at the same time. */
const UNSENT = "unsent in the capture window";
const IS_PUBLIC = `${UNSENT} is public`;

async function keep(text: string, isPrivate: boolean) {
  localStorage.setItem(IS_PUBLIC, String(!isPrivate));
  localStorage.setItem(UNSENT, text);
}

function unsent(): Unsent {
  const text = localStorage.getItem(UNSENT) ?? "";
  return { text, isPrivate: (localStorage.getItem(IS_PUBLIC) ?? String(text === "")) !== "true", keep };
}

/** The small window that the global shortcut opens over any app. */
export function QuickCapture({ overview }: { overview: OverviewReply }) {
  const box = useRef<CaptureBoxHandle>(null);
  const [remark, setRemark] = useState<string>();
  useEffect(() => {
    const focus = () => box.current?.type("");
    window.addEventListener("focus", focus);
    return () => window.removeEventListener("focus", focus);
  }, []);
  function close() {
    setRemark(undefined);
    void closeWindow();
  }
  return (
    <main className="quick-capture" aria-label="Capture">
      <CaptureBox
        startsFocused
        ref={box}
        overview={overview}
        unsent={unsent()}
        onLeave={close}
        onSaved={(_, outcome) =>
          void outcome.then(
            (what) =>
              what === "needs a look"
                ? setRemark("Saved to the inbox. It needs a look before it is accepted.")
                : close(),
            (error: unknown) =>
              setRemark(`Saved to the inbox, and not accepted. ${toFailure(error).message}`),
          )
        }
      />
      <footer className="quiet">
        <h1>QiLife</h1>
        <p role="status">{remark}</p>
        <Kbd>Esc</Kbd> close
      </footer>
    </main>
  );
}

import { Suspense, lazy, useEffect, useRef, useState } from "react";

import { toFailure } from "../api/call";
import type { OverviewReply } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";
import type { CaptureBoxHandle } from "../capture/CaptureBox";
import { useBackGesture } from "../components/useBackGesture";
import { type Notice, type Shell, ShellContext } from "../shell/context";
import { useUndo } from "../shell/useUndo";
import { PhoneBox } from "./PhoneBox";
import { TabBar } from "./TabBar";
import { Toast } from "./Toast";
import { TopStrip } from "./TopStrip";
import { useStack } from "./useStack";

// Apart, so that the box is there first.
const Screens = lazy(() => import("./Screens").then((module) => ({ default: module.Screens })));

interface Props {
  overview: OverviewReply;
  /** Whether the engine can answer the views. */
  isReady: boolean;
  isTyping: boolean;
}

export function PhoneShell({ overview, isReady, isTyping }: Props) {
  const { stack, goToTop, back, ...places } = useStack();
  const [notice, say] = useState<Notice>();
  const [isSearching, setSearching] = useState(false);
  const [offered, offer] = useState<string>();
  const box = useRef<CaptureBoxHandle>(null);
  const complain = (error: unknown) => say({ text: toFailure(error).message, failed: true });
  const shell: Shell = {
    ...places,
    overview,
    say,
    complain,
    report: (done) => void done.then(({ step }) => say({ text: step, then: "undo" }), complain),
    type: (text) => box.current?.type(text),
    offer,
    // The box is not shown beside an open thread.
    thread: undefined,
    setThread: ignore,
  };
  const travel = useUndo({ ...shell, select: ignore });
  useRefreshAt(overview.inbox.next_wake);
  useRefreshAt("midnight");
  useEffect(() => {
    if (isReady) void navigator.storage.persist();
  }, [isReady]);

  const isDeep = places.place.id !== undefined || stack.length > 2;
  return (
    <ShellContext value={shell}>
      <div className="phone" data-deep={isDeep || undefined}>
        <TopStrip
          onBack={isDeep ? back : undefined}
          onSearch={isReady ? () => setSearching(true) : undefined}
        />
        <Suspense fallback={<Starting />}>
          {isReady ? (
            <Screens
              isSearching={isSearching}
              onSearched={() => setSearching(false)}
              offered={offered}
              onOffered={() => offer(undefined)}
              onUndo={travel}
            />
          ) : (
            <Starting />
          )}
        </Suspense>
        <footer>
          {notice && <Toast notice={notice} onUndo={travel} onGone={() => say(undefined)} />}
          <PhoneBox ref={box} isTyping={isTyping} />
          <TabBar
            current={(stack[1]?.view === "inbox" ? undefined : stack[1]?.view) ?? "inbox"}
            onGo={goToTop}
          />
        </footer>
      </div>
      {stack.slice(1).map((_, depth) => (
        // oxlint-disable-next-line react/no-array-index-key -- each stands for a depth
        <BackStep key={depth} onBack={back} />
      ))}
    </ShellContext>
  );
}

function ignore() {}

function BackStep({ onBack }: { onBack: () => void }) {
  useBackGesture(onBack);
  return null;
}

function Starting() {
  return (
    <main className="starting">
      <h1 className="quiet">Opening your vault…</h1>
      <p className="quiet">You can capture already.</p>
    </main>
  );
}

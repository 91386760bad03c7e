import { Search } from "lucide-react";
import { type ComponentType, useRef, useState } from "react";

import { ActionsView } from "../actions/ActionsView";
import { isCalendarTab } from "../actions/tabs";
import { toFailure } from "../api/call";
import { write } from "../api/engine";
import type { OverviewReply, RecordView } from "../api/generated";
import { useRefreshAt } from "../api/useRefreshAt";
import type { CaptureBoxHandle } from "../capture/CaptureBox";
import { TopBox } from "../capture/TopBox";
import { Kbd } from "../components/controls";
import { FindView } from "../find/FindView";
import { FlagsView } from "../flags/FlagsView";
import { Importer, chooseImport } from "../imports/Importer";
import { InboxView } from "../inbox/InboxView";
import { InsightsView } from "../insights/InsightsView";
import { LiveJobs } from "../jobs/LiveJobs";
import { useKeys } from "../keys/useKeys";
import { useStrayTyping } from "../keys/useStrayTyping";
import { ListView } from "../lists/ListView";
import { AnswerSheet } from "../models/AnswerSheet";
import { MoneyView } from "../money/MoneyView";
import { OfferSheet } from "../money/OfferSheet";
import { NotesView } from "../notes/NotesView";
import { PeopleView } from "../people/PeopleView";
import { Reminders } from "../reminders/Reminders";
import { SettingsView } from "../settings/SettingsView";
import { ThreadsView } from "../threads/ThreadsView";
import { TimelineView } from "../timeline/TimelineView";
import { TodayView } from "../today/TodayView";
import { BackAndForward } from "./BackAndForward";
import { KeyHelp } from "./KeyHelp";
import { LikeItOffer } from "./LikeItOffer";
import { Palette } from "./Palette";
import { Sidebar } from "./Sidebar";
import { StatusBar } from "./StatusBar";
import { type Notice, type Shell, ShellContext, type ViewName } from "./context";
import { usePlaces } from "./usePlaces";
import { useUndo } from "./useUndo";
import { VIEWS } from "./views";

const SCREENS: Record<ViewName, ComponentType> = {
  inbox: InboxView,
  today: TodayView,
  actions: ActionsView,
  list: ListView,
  find: FindView,
  money: MoneyView,
  people: PeopleView,
  threads: ThreadsView,
  notes: NotesView,
  timeline: TimelineView,
  flags: FlagsView,
  insights: InsightsView,
  settings: SettingsView,
};

const BOX_GONE = "What you were typing in has changed or gone, so keys are paused. Press Esc to go on.";

export function Workspace({ overview }: { overview: OverviewReply }) {
  const { place, arrivals, go: travelTo, back, forward, select, noteShown } = usePlaces();
  const [said, setSaid] = useState<Notice & { view: string }>();
  const say = (next: Notice) => setSaid({ ...next, view: place.view });
  // A failure belongs to the view that it happened in.
  const notice = (said?.failed || said?.staysInView) && said.view !== place.view ? undefined : said;
  const [sheet, setSheet] = useState<"palette" | "keys">();
  const box = useRef<CaptureBoxHandle>(null);
  const complain = (error: unknown) => say({ text: toFailure(error).message, failed: true });
  const [offered, offer] = useState<string>();
  const [answering, setAnswering] = useState<string | null>(null);
  // An answer's sheet would cover the record that was opened from it.
  const go: Shell["go"] = (next) => {
    setAnswering(null);
    travelTo(next);
  };
  const [thread, setThread] = useState<RecordView>();
  const report: Shell["report"] = (done) =>
    void done.then(({ step }) => say({ text: step, then: "undo" }), complain);
  const type = (text: string) => box.current?.type(text);
  const shell: Shell = {
    overview,
    place,
    arrivals,
    go,
    select,
    noteShown,
    say,
    complain,
    report,
    type,
    offer,
    thread,
    setThread,
  };
  const Screen = SCREENS[place.view];
  // A snooze ends, and at midnight "Today" becomes "Yesterday".
  useRefreshAt(overview.inbox.next_wake);
  useRefreshAt("midnight");
  useStrayTyping((isDropping) => (isDropping ? say({ text: BOX_GONE, failed: true }) : setSaid(undefined)));

  const travel = useUndo(shell);

  function search() {
    // Or the focus would return to the capture box, and not go on to what was found.
    if (document.activeElement instanceof HTMLTextAreaElement) document.activeElement.blur();
    setSheet("palette");
  }

  const ask = (question: string) =>
    void write("assign", { ask: question }).then(({ requestId }) => setAnswering(requestId), complain);

  const actions = {
    capture: () => box.current?.type(""),
    undo: () => travel("undo"),
    redo: () => travel("redo"),
    keys: () => setSheet("keys"),
    import: chooseImport,
  };
  useKeys({
    ...Object.fromEntries(VIEWS.map(({ view, letter }) => [`g ${letter}`, () => go({ view })])),
    c: actions.capture,
    z: actions.undo,
    "ctrl+z": actions.undo,
    "shift+z": actions.redo,
    "ctrl+shift+z": actions.redo,
    "/": search,
    "ctrl+k": search,
    "?": actions.keys,
    "shift+i": actions.import,
    ...(!isCalendarTab(place.tab) && { pagedown: () => turnPage(1), pageup: () => turnPage(-1) }),
  });

  return (
    <ShellContext value={shell}>
      <div className="workspace">
        <Sidebar />
        <header className="top-bar">
          <BackAndForward back={back} forward={forward} />
          <TopBox ref={box} />
          <button type="button" className="search" onClick={search}>
            <Search aria-hidden />
            <span>Search or ask</span>
            <Kbd>Ctrl K</Kbd>
          </button>
        </header>
        <Screen />
        <div className="banners">
          <Reminders />
          {place.view === "today" && <LiveJobs />}
        </div>
        {notice?.like && (
          <LikeItOffer
            key={notice.like.id}
            like={notice.like}
            onDecline={() => say({ ...notice, like: undefined })}
          />
        )}
        <StatusBar notice={notice} actions={actions} />
      </div>
      {sheet === "palette" && <Palette actions={actions} onAsk={ask} onClose={() => setSheet(undefined)} />}
      {sheet === "keys" && <KeyHelp onClose={() => setSheet(undefined)} />}
      {answering && <AnswerSheet key={answering} id={answering} onClose={() => setAnswering(null)} />}
      <Importer />
      {offered && <OfferSheet id={offered} onClose={() => offer(undefined)} />}
    </ShellContext>
  );
}

/** Scrolls what is being read, wherever the focus is. */
function turnPage(by: 1 | -1) {
  const pane = document.querySelector(".review-scroll, .settings, .page");
  pane?.scrollBy(0, by * 0.85 * pane.clientHeight);
}

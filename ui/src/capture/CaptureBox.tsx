import "./capture.css";

import { Lock, LockOpen, Plus } from "lucide-react";
import {
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useEffect,
  useImperativeHandle,
  useRef,
  useState,
} from "react";

import { type Request, toFailure } from "../api/call";
import { inTurn } from "../api/engine";
import type { CaptureView, Failure, OverviewReply, RecordView } from "../api/generated";
import { IconButton, Kbd, Problem } from "../components/controls";
import { AttachButton, ChosenFiles, uploads } from "../files/choosing";
import { cut } from "../format/spans";
import { quoted, wellFormed } from "../format/words";
import { holdsCtrl } from "../keys/modifiers";
import { isReady } from "../review/cards";
import { IS_PHONE } from "../shell/device";
import { LiveReading } from "./LiveReading";
import type { Outcome } from "./useTellSaved";
import { type Unsent, retyped, useTyping } from "./useTyping";

export interface CaptureBoxHandle {
  type: (text: string, files?: File[]) => void;
}

interface Props {
  ref?: Ref<CaptureBoxHandle>;
  overview: OverviewReply;
  /** What is half typed, and how it is kept. */
  unsent: Unsent;
  /** The thread or bucket that captures are made in. */
  thread?: RecordView | undefined;
  /** `outcome` says what became of it. Accepting rejects with the failure, and the capture is saved even so. */
  onSaved: (capture: CaptureView, outcome: Promise<Outcome>) => void;
  onLeave?: () => void;
  startsFocused: boolean;
  /** Resolves with nothing when the capture is safe, and not yet in the inbox. */
  send?: (request: Request<"capture">) => Promise<CaptureView | undefined>;
  /** More buttons, at the end of the box. */
  tools?: (box: { isEmpty: boolean; save: () => void }) => ReactNode;
}

const toEngine = (request: Request<"capture">) => inTurn("capture", request);

export function CaptureBox(props: Props) {
  const { ref, overview, unsent, thread, onSaved, onLeave, send = toEngine } = props;
  const { typing, setTyping, isPrivate, setPrivate, draft, error, mentions } = useTyping(unsent, thread?.id);
  const [files, setFiles] = useState<File[]>([]);

  const [refusal, setRefusal] = useState<Failure>();
  const [startsFocused] = useState(props.startsFocused);
  const input = useRef<HTMLTextAreaElement>(null);

  useEffect(() => {
    if (!startsFocused) return;
    input.current?.focus();
    input.current?.setSelectionRange(input.current.value.length, input.current.value.length);
  }, [startsFocused]);
  useImperativeHandle(ref, () => ({
    type(more, attached = []) {
      setFiles((now) => [...now, ...attached]);
      if (more) setTyping((now) => retyped(now, now.text.trim() ? `${now.text}; ${more}` : more));
      input.current?.focus();
    },
  }));

  async function save(andAccept: boolean) {
    const sent = { ...typing, thread: thread?.id, private: isPrivate };
    // Emptied at once, so that the next capture can be typed while this one reaches the disk.
    setTyping({ text: "", literal: [] });
    setFiles([]);
    setRefusal(undefined);
    const request =
      files.length === 0 ? send(sent) : uploads(files).then((read) => send({ ...sent, files: read }));
    const capture = await request.catch((failure: unknown) => {
      setFiles((now) => [...files, ...now]);
      setTyping((now) => ({ literal: sent.literal, text: sent.text + now.text }));
      setRefusal(toFailure(failure));
    });
    if (!capture) return;
    setPrivate(false);

    const { id, fingerprint: seen } = capture.draft;
    const isAccepting = andAccept && isReady(capture.draft);
    onSaved(
      capture,
      isAccepting
        ? inTurn("accept", { id, seen }).then(() => "accepted")
        : Promise.resolve(andAccept ? "needs a look" : "saved"),
    );
  }

  function attach(more: File[]) {
    setFiles((now) => [...now, ...more]);
    input.current?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Escape") {
      setRefusal(undefined);
      if (onLeave) onLeave();
      else event.currentTarget.blur();
    } else if (event.key === "p" && holdsCtrl(event)) {
      event.preventDefault();
      setPrivate(!isPrivate);
    } else if (event.key === "Enter" && !event.shiftKey) {
      event.preventDefault();
      if (!event.repeat) void save(holdsCtrl(event));
    }
  }

  // A phone does not know what reads the vault on the computer.
  const mayBeRead = IS_PHONE
    ? typing.text !== ""
    : overview.has_model || overview.agents_read || overview.has_phone_pages;
  const failure = refusal ?? error;
  const starts = new Set(mentions.map((mention) => mention.span.start));
  const pieces = cut(
    typing.text,
    mentions.map((mention) => mention.span),
  );
  return (
    <div className="capture">
      <div className="capture-box">
        <Plus aria-hidden />
        <div className="capture-text">
          <div aria-hidden>
            {pieces.map(({ text, span }) =>
              starts.has(span.start) ? <mark key={span.start}>{text}</mark> : text,
            )}
            {"\n"}
          </div>
          <textarea
            ref={input}
            rows={1}
            enterKeyHint="send"
            aria-label="What happened?"
            aria-invalid={failure !== null}
            placeholder={thread ? `What happened in ${quoted(thread.title)}?` : "What happened?"}
            spellCheck={false}
            value={typing.text}
            onChange={(event) => {
              setRefusal(undefined);
              setTyping(retyped(typing, wellFormed(event.target.value)));
            }}
            onKeyDown={onKeyDown}
            onPaste={(event) => attach([...event.clipboardData.files])}
          />
        </div>
        <Kbd>C</Kbd>
        {(mayBeRead || isPrivate) && (
          <IconButton
            icon={isPrivate ? Lock : LockOpen}
            label={`Private: kept from models, agents and phone pages${IS_PHONE ? "" : " (Ctrl P)"}`}
            aria-pressed={isPrivate}
            onClick={() => {
              setPrivate(!isPrivate);
              input.current?.focus();
            }}
          />
        )}
        <AttachButton onFiles={attach} />
        {props.tools?.({ isEmpty: !typing.text.trim() && files.length === 0, save: () => void save(false) })}
      </div>
      {(failure || draft || files.length > 0) && (
        // A click in here must not take the focus from the box, or the panel would close under it.
        <div className="capture-panel" role="presentation" onMouseDown={(event) => event.preventDefault()}>
          {failure && <Problem>{failure.message}</Problem>}
          <ChosenFiles files={files} onChange={setFiles} />
          {draft && !error && (
            <LiveReading
              draft={draft}
              typing={typing}
              mentions={mentions}
              onLiteral={(literal) => {
                setTyping({ ...typing, literal });
                input.current?.focus();
              }}
              onSave={(andAccept) => void save(andAccept)}
            />
          )}
        </div>
      )}
    </div>
  );
}

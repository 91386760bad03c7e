import { ArrowUp, Camera } from "lucide-react";
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";

import { CaptureBox, type CaptureBoxHandle } from "../capture/CaptureBox";
import { useTellSaved } from "../capture/useTellSaved";
import { IconButton } from "../components/controls";
import { uploads } from "../files/choosing";
import { useShell } from "../shell/context";
import { takeShared } from "./offline";
import { emptyOutbox, sendCapture } from "./outbox";
import { unsent } from "./unsent";

/** The capture box at the foot of the screen, where the keyboard meets it. */
export function PhoneBox({ ref, isTyping }: { ref: RefObject<CaptureBoxHandle | null>; isTyping: boolean }) {
  const { overview, complain } = useShell();
  const tell = useTellSaved();
  const [kept] = useState(unsent);
  const camera = useRef<HTMLInputElement>(null);

  const catchUp = useEffectEvent(() => {
    void takeShared().then(
      ({ text, files }) => (text || files.length > 0) && ref.current?.type(text, files),
      complain,
    );
    emptyOutbox((text, error) => {
      ref.current?.type(text);
      complain(error);
    }).catch(complain);
  });
  useEffect(() => {
    const onShown = () => document.hidden || catchUp();
    catchUp();
    document.addEventListener("visibilitychange", onShown);
    return () => document.removeEventListener("visibilitychange", onShown);
  }, []);

  /** At once, since the camera may have kept no copy. */
  function keepPhotos(photos: File[]) {
    if (photos.length === 0) return;
    uploads(photos)
      .then((files) => sendCapture({ text: "", files }))
      .then((capture) => capture && tell(capture, Promise.resolve("saved")), complain);
  }

  return (
    <CaptureBox
      ref={ref}
      overview={overview}
      unsent={kept}
      startsFocused={isTyping}
      send={sendCapture}
      onSaved={(capture, outcome) => void tell(capture, outcome)}
      tools={({ isEmpty, save }) => (
        <>
          {isEmpty ? (
            <IconButton icon={Camera} label="Take a photo" onClick={() => camera.current?.click()} />
          ) : (
            // The keyboard stays up for the next capture.
            <IconButton
              icon={ArrowUp}
              label="Save"
              data-main
              onMouseDown={(event) => event.preventDefault()}
              onClick={save}
            />
          )}
          <input
            ref={camera}
            type="file"
            accept="image/*"
            capture="environment"
            hidden
            onChange={({ target }) => {
              keepPhotos([...(target.files ?? [])]);
              target.value = "";
            }}
          />
        </>
      )}
    />
  );
}

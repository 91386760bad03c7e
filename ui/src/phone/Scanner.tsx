import { useEffect, useEffectEvent, useRef, useState } from "react";

import { Sheet } from "../components/Sheet";
import { Button, Problem } from "../components/controls";

const LOOK_EVERY_MS = 200;

/** Reads a pairing code's QR code with the camera. Safari has no reader of its own. */
export function Scanner({ onText, onClose }: { onText: (text: string) => void; onClose: () => void }) {
  const video = useRef<HTMLVideoElement>(null);
  const [hasFailed, setFailed] = useState(false);
  const found = useEffectEvent((text: string) => {
    onText(text);
    onClose();
  });

  useEffect(() => {
    let timer: number | undefined;
    const camera = navigator.mediaDevices.getUserMedia({ video: { facingMode: "environment" } });
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    Promise.all([camera, import("jsqr")]).then(
      ([stream, { default: read }]) => {
        const shown = video.current;
        if (!shown || !canvas) return;
        shown.srcObject = stream;
        timer = window.setInterval(() => {
          const { videoWidth: width, videoHeight: height } = shown;
          if (width === 0) return;
          Object.assign(canvas.canvas, { width, height });
          canvas.drawImage(shown, 0, 0);
          const text = read(canvas.getImageData(0, 0, width, height).data, width, height)?.data;
          // The address's QR code is on the same screen.
          if (text && !text.includes("://")) found(text);
        }, LOOK_EVERY_MS);
      },
      () => setFailed(true),
    );
    return () => {
      clearInterval(timer);
      camera.then(
        (stream) => stream.getTracks().forEach((track) => track.stop()),
        () => undefined,
      );
    };
  }, []);

  return (
    <Sheet label="Scan the code" onClose={onClose}>
      <div className="sheet-body scanner">
        {hasFailed ? (
          <Problem>The camera cannot be used. Type the code instead.</Problem>
        ) : (
          <video ref={video} autoPlay muted playsInline />
        )}
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </Sheet>
  );
}

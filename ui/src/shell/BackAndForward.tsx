import { ArrowLeft, ArrowRight, type LucideIcon } from "lucide-react";
import { useEffect, useEffectEvent } from "react";

import { isCovered, useKeys } from "../keys/useKeys";

type Step = (() => void) | undefined;

const MOUSE = { back: 3, forward: 4 };

/** Steps through the places that the owner has been, by button, by key and by the mouse's side buttons. */
export function BackAndForward({ back, forward }: { back: Step; forward: Step }) {
  useKeys({ "alt+arrowleft": back, "alt+arrowright": forward });
  const onMouseUp = useEffectEvent((event: MouseEvent) => {
    if (event.button !== MOUSE.back && event.button !== MOUSE.forward) return;
    // Or the web view would step through its own history.
    event.preventDefault();
    if (!isCovered()) (event.button === MOUSE.back ? back : forward)?.();
  });
  useEffect(() => {
    const listener = (event: MouseEvent) => onMouseUp(event);
    window.addEventListener("mouseup", listener);
    return () => window.removeEventListener("mouseup", listener);
  }, []);
  return (
    <div className="back-and-forward">
      <StepButton icon={ArrowLeft} label="Back" hint="Alt ←" step={back} />
      <StepButton icon={ArrowRight} label="Forward" hint="Alt →" step={forward} />
    </div>
  );
}

interface StepProps {
  icon: LucideIcon;
  label: string;
  hint: string;
  step: Step;
}

/** Unlike an `IconButton`, it counts both clicks of a double click. */
function StepButton({ icon: Icon, label, hint, step }: StepProps) {
  return (
    <button
      type="button"
      className="icon-button"
      aria-label={label}
      title={`${label} (${hint})`}
      aria-disabled={!step}
      onClick={step}
    >
      <Icon aria-hidden />
    </button>
  );
}

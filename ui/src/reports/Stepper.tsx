import { ChevronLeft, ChevronRight } from "lucide-react";

import { IconButton } from "../components/controls";
import { useKeys } from "../keys/useKeys";

interface Props {
  title: string;
  /** What one step is, such as "month". */
  unit: string;
  onStep: (by: 1 | -1) => void;
}

/** The period on show. The left and right arrows step from it. */
export function Stepper({ title, unit, onStep }: Props) {
  const [earlier, later] = [() => onStep(-1), () => onStep(1)];
  useKeys({ arrowleft: earlier, arrowright: later });
  return (
    <div className="stepper">
      <IconButton icon={ChevronLeft} label={`Earlier ${unit}`} onClick={earlier} />
      <h2 aria-live="polite">{title}</h2>
      <IconButton icon={ChevronRight} label={`Later ${unit}`} onClick={later} />
    </div>
  );
}

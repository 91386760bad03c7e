import { TriangleAlert } from "lucide-react";

import { Button } from "../components/controls";
import { useShell } from "../shell/context";

/** Beside a total that could still change. */
export function Disputed() {
  const { go } = useShell();
  return (
    <p className="disputed flagged">
      <TriangleAlert aria-hidden /> This includes an amount that your devices disagree about.
      <Button look="link" onClick={() => go({ view: "flags" })}>
        Choose
      </Button>
    </p>
  );
}

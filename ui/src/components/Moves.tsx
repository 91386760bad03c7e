import { useKeys } from "../keys/useKeys";
import { Button } from "./controls";

export interface Move {
  label: string;
  key: string;
  run: () => unknown;
  isMain?: boolean;
}

const HINTS: Partial<Record<string, string>> = { enter: "↵" };

/** A button and a key for each thing that can be done. */
export function Moves({ moves }: { moves: (Move | false | undefined)[] }) {
  const offered = moves.filter((move) => move !== false && move !== undefined);
  const bindings = Object.fromEntries(offered.map(({ key, run }) => [key, run]));
  useKeys({ ...bindings, delete: bindings["#"] });
  return offered.map(({ label, key, run, isMain }) => (
    <Button
      key={key}
      look={isMain ? "primary" : "plain"}
      hint={HINTS[key] ?? key.toUpperCase()}
      onClick={() => run()}
    >
      {label}
    </Button>
  ));
}

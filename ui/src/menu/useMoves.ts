import { useKeys } from "../keys/useKeys";
import { type Move, type Section, useOffer } from "./offered";

/** Those that do not apply are `false` or `undefined`. */
export type MoveList = (Move | false | undefined)[];

export function applicable(moves: MoveList): Move[] {
  return moves.filter((move) => move !== false && move !== undefined);
}

/** Gives each move its key, and a line in the open row's menu. */
export function useMoves(section: Section, moves: MoveList) {
  const offered = applicable(moves);
  const bindings = Object.fromEntries(offered.flatMap(({ key, run }) => (key ? [[key, run]] : [])));
  useKeys({ ...bindings, delete: bindings["#"] });
  useOffer(section, offered);
}

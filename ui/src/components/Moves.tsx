import { hintOf } from "../menu/offered";
import { type MoveList, applicable, useMoves } from "../menu/useMoves";
import { Button } from "./controls";

interface Props {
  /** From left to right, which ends with the main one. */
  moves: MoveList;
  /** The same moves in the menu's order, where that is not from right to left. */
  inMenu?: MoveList;
}

/** A button, a key and a line in the row's menu for each thing that can be done. */
export function Moves({ moves, inMenu = moves.toReversed() }: Props) {
  useMoves("decide", inMenu);
  return applicable(moves).map((move) => (
    <Button
      key={move.key ?? move.label}
      look={move.isMain ? "primary" : "plain"}
      hint={hintOf(move)}
      data-key={move.key}
      disabled={move.isDisabled}
      aria-disabled={move.isUnready}
      onClick={() => move.run()}
    >
      {move.label}
    </Button>
  ));
}

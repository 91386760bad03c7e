import { write } from "../api/engine";
import type { Shell } from "./context";

/** Undoes or redoes a step, and says which. */
export function useUndo({ say, complain, select }: Pick<Shell, "say" | "complain" | "select">) {
  return (way: "undo" | "redo") =>
    void write(way, {}).then(({ step, spared, captures: [capture] }) => {
      const text = [`${way === "undo" ? "Undid" : "Redid"}: ${step}.`, ...spared].join(" ");
      say({ text, then: way === "undo" ? "redo" : "undo" });
      if (capture) select("inbox", capture);
    }, complain);
}

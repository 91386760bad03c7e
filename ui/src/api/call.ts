// The one seam between the page and the engine, which is in the window's shell or in a phone's worker.

import type { Commands, Failure } from "./generated";

export type Name = keyof Commands;
export type Request<N extends Name> = Commands[N]["request"];
export type Reply<N extends Name> = Commands[N]["reply"];

type Run = (name: Name, request: unknown) => Promise<unknown>;

let run: Run = () => Promise.reject(new Error("The engine is not connected."));

export function connect(engine: Run) {
  run = engine;
}

/** Runs one of the engine's commands. It rejects with a `Failure`. */
export async function call<N extends Name>(name: N, request: Request<N>): Promise<Reply<N>> {
  try {
    return (await run(name, request)) as Reply<N>;
  } catch (error) {
    throw toFailure(error);
  }
}

export function toFailure(error: unknown): Failure {
  const isFailure = typeof error === "object" && error !== null && "code" in error && "message" in error;
  return isFailure
    ? (error as Failure)
    : { code: "invalid_input", message: error instanceof Error ? error.message : String(error) };
}

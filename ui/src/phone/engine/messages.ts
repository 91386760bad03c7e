// What the page and the engine's worker say to each other.

import type { Name } from "../../api/call";
import type { Failure } from "../../api/generated";

export interface Call {
  is: "call";
  id: number;
  name: Name;
  request: unknown;
}

export type ToWorker =
  | Call
  /** `unreadable` has the words that have ended an earlier worker. */
  | { is: "open"; unreadable: string[] }
  | { is: "sync" };

export type FromWorker =
  | { is: "reply"; id: number; reply: unknown }
  | { is: "failure"; id: number; failure: Failure }
  | { is: "unopened"; failure: Failure }
  /** The engine and the reader's weights have both arrived. */
  | { is: "whole" }
  | { is: "changed" }
  | { is: "file"; name: string; bytes: Uint8Array<ArrayBuffer> }
  /** The engine has panicked, in this call and on these words if there were any, and must be started again. */
  | { is: "trapped"; id: number | undefined; reading: string | undefined };

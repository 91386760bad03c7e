// A model's server on loopback, which speaks either protocol and replays what it is told to.

import { once } from "node:events";
import { type IncomingMessage, type ServerResponse, createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

export const PROTOCOLS = ["openai", "anthropic"] as const;
export type Protocol = (typeof PROTOCOLS)[number];

/** One part of a streamed reply. `end` has each protocol's word for why it ended. */
type Part = { say: string } | { call: string } | { end: Record<Protocol, string> } | { wait: Promise<void> };
export type Reply = Part[] | { status: number; body: unknown; headers?: Record<string, string> };

export const DONE: Part = { end: { openai: "stop", anthropic: "end_turn" } };

export function says(reply: string | object): Part[] {
  return [{ say: typeof reply === "string" ? reply : JSON.stringify(reply) }, DONE];
}

export function reads(...items: object[]): Part[] {
  return says({ items, questions: [], remark: "" });
}

export function calls(tool: string): Part[] {
  return [{ call: tool }, { end: { openai: "tool_calls", anthropic: "tool_use" } }];
}

/** The start of a reading, as far as the end of its first item. */
export function begins(item: object): Part {
  return { say: `{"items": [${JSON.stringify(item)}` };
}

export class Provider {
  requests = 0;
  private port = 0;
  private readonly replies: Reply[] = [];
  private readonly releases: (() => void)[] = [];
  private readonly server = createServer((request, response) => void this.answer(request, response));

  get url(): string {
    return `http://127.0.0.1:${this.port}/v1`;
  }

  /** After `stop`, it comes back on the same port. */
  async start() {
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = (this.server.address() as AddressInfo).port;
  }

  async stop() {
    this.server.closeAllConnections();
    await new Promise((resolve) => this.server.close(resolve));
  }

  /** Adds the answers to more requests. */
  will(...replies: Reply[]) {
    this.replies.push(...replies);
  }

  /** A part at which the reply waits for `goOn`. */
  hold(): Part {
    return { wait: new Promise((resolve) => this.releases.push(resolve)) };
  }

  goOn() {
    this.releases.shift()?.();
  }

  private async answer(request: IncomingMessage, response: ServerResponse) {
    await text(request);
    this.requests += 1;
    const reply = this.replies.shift() ?? { status: 418, body: "a request too many" };
    if ("status" in reply) {
      response.writeHead(reply.status, { connection: "close", ...reply.headers });
      response.end(JSON.stringify(reply.body));
      return;
    }
    response.writeHead(200, { connection: "close", "content-type": "text/event-stream" }).flushHeaders();
    const encode = request.url?.endsWith("/messages") ? asAnthropic : asOpenAi;
    for (const part of reply) {
      if ("wait" in part) await part.wait;
      else response.write(encode(part));
    }
    response.end();
  }
}

type Sent = Exclude<Part, { wait: unknown }>;

function asOpenAi(part: Sent): string {
  const chunk = (delta: object, finish_reason: string | null = null) =>
    `data: ${JSON.stringify({ choices: [{ delta, finish_reason }] })}\n\n`;
  if ("say" in part) return chunk({ content: part.say });
  if ("end" in part) return chunk({}, part.end.openai);
  return chunk({ tool_calls: [{ index: 0, id: "c1", function: { name: part.call, arguments: "{}" } }] });
}

function asAnthropic(part: Sent): string {
  const event = (type: string, rest: object) =>
    `event: ${type}\ndata: ${JSON.stringify({ type, ...rest })}\n\n`;
  const more = (index: number, delta: object) => event("content_block_delta", { index, delta });
  if ("say" in part) return more(0, { type: "text_delta", text: part.say });
  if ("end" in part) return event("message_delta", { delta: { stop_reason: part.end.anthropic } });
  const content_block = { type: "tool_use", id: "c1", name: part.call, input: {} };
  return (
    event("content_block_start", { index: 1, content_block }) +
    more(1, { type: "input_json_delta", partial_json: "{}" })
  );
}

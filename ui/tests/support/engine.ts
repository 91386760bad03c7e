import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { createInterface } from "node:readline";

import type { Commands } from "../../src/api/generated";
import { BRIDGE } from "./environment";
import type { Home } from "./home";

export type Outcome = { reply: unknown } | { failure: unknown };

/** The real engine on a home's vault, in the process that `tests/support/bridge.rs` describes. */
export class Engine {
  private readonly process;
  private readonly ended;
  private readonly lines = new EventEmitter();
  /** The name of each command that has been called. */
  readonly asked: string[] = [];
  answered = 0;

  /** `at` holds its clock at a moment. */
  constructor(home: Home, at?: Date) {
    const args = at ? ["--at", at.toISOString()] : [];
    this.process = spawn(BRIDGE, args, { cwd: home.dir, env: home.env, stdio: ["pipe", "pipe", "inherit"] });
    this.ended = once(this.process, "close");
    createInterface({ input: this.process.stdout }).on("line", (line) => {
      const message = JSON.parse(line) as { id: number } | { changed: unknown };
      if ("changed" in message) return void this.lines.emit("changed", message.changed);
      this.answered++;
      this.lines.emit(`${message.id}`, message);
    });
  }

  onChange(listener: (change: unknown) => void) {
    this.lines.on("changed", listener);
  }

  call(name: string, request: unknown): Promise<Outcome> {
    const id = this.asked.push(name);
    this.process.stdin.write(`${JSON.stringify({ id, name, request })}\n`);
    return new Promise((resolve) => this.lines.once(`${id}`, resolve));
  }

  /** The reply to a command that must succeed. */
  async run<N extends keyof Commands>(name: N, request: Commands[N]["request"]) {
    const outcome = await this.call(name, request);
    if ("failure" in outcome) throw new Error(`${name} failed: ${JSON.stringify(outcome.failure)}`);
    return outcome.reply as Commands[N]["reply"];
  }

  /** It answers nothing while `work` runs, as if it were very slow. */
  async whileStopped(work: () => Promise<void>) {
    this.process.kill("SIGSTOP");
    await work().finally(() => this.process.kill("SIGCONT"));
  }

  async close() {
    this.process.stdin.end();
    await this.ended;
  }
}

/** Runs a command as if it had been run some seconds ago. */
export async function runEarlier<N extends keyof Commands>(
  home: Home,
  seconds: number,
  name: N,
  request: Commands[N]["request"],
) {
  const engine = new Engine(home, new Date(Date.now() - seconds * 1000));
  await engine.run(name, request).finally(() => engine.close());
}

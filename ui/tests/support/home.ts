import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";

import { LOCALE, QILIFE, ZONE } from "./environment";

export const THREE_THINGS = "groceries 42.10; dentist fri 3pm; Ana owes me 12.50 for lunch";
export const PASSPHRASE = "four plain words";

type Row = Record<string, unknown>;

export interface Captured {
  id: string;
  draft: { id: string; items: Row[] };
}

/** A home folder with a vault in it, and the real `qilife` command. */
export class Home {
  readonly dir = mkdtempSync(join(tmpdir(), "qilife-"));
  readonly vault = this.path("vault");
  /** Stops what still runs in it. */
  readonly beforeRemoval: (() => Promise<unknown>)[] = [];
  /** A program that is given this sees nothing of the real home, its keyring included. */
  readonly env: Record<string, string> = {
    PATH: process.env.PATH ?? "",
    HOME: this.dir,
    XDG_RUNTIME_DIR: this.dir,
    QILIFE_VAULT: this.vault,
    TZ: ZONE,
    LANG: `${LOCALE.replace("-", "_")}.UTF-8`,
  };

  path(name: string): string {
    return join(this.dir, name);
  }

  /** Returns the file's path. */
  writeFile(name: string, content: string | Buffer): string {
    writeFileSync(this.path(name), content);
    return this.path(name);
  }

  /** The output of a program that must succeed. */
  async run(program: string, args: string[], { input = "", env = {} } = {}): Promise<string> {
    const running = promisify(execFile)(program, args, { cwd: this.dir, env: { ...this.env, ...env } });
    if (input) running.child.stdin?.write(input);
    running.child.stdin?.end();
    return (await running).stdout;
  }

  async json<T = Row>(...args: string[]): Promise<T> {
    return JSON.parse(await this.run(QILIFE, ["--json", ...args])) as T;
  }

  /** `qilife sync …`, with a passphrase. */
  async sync(...args: string[]): Promise<Row> {
    const env = { QILIFE_SYNC_PASSPHRASE: PASSPHRASE };
    return JSON.parse(await this.run(QILIFE, ["--json", "sync", ...args], { env })) as Row;
  }

  /** Returns the capture's id. */
  async capture(text: string): Promise<string> {
    return (await this.json<Captured>("capture", text)).id;
  }

  async captureLines(lines: string[]) {
    await this.run(QILIFE, ["capture", "--lines", "-"], { input: lines.join("\n") });
  }

  /** Captures each and accepts it as it was read. */
  async record(...texts: string[]) {
    for (const text of texts) await this.json("accept", await this.capture(text), "--as-is");
  }

  /** One key of every record in a list, with null where a record lacks it. */
  async listed(what: string, key: string): Promise<unknown[]> {
    return (await this.json<Row[]>("list", what)).map((record) => record[key] ?? null);
  }

  async balances(): Promise<unknown[]> {
    return (await this.json<Row[]>("balances")).map(({ amount }) => amount);
  }

  /** Goes behind the engine's back, to damage a vault. */
  sql(statement: string): Promise<string> {
    return this.run("sqlite3", ["-cmd", ".timeout 10000", join(this.vault, "qilife.db"), statement]);
  }

  async remove() {
    for (const stop of this.beforeRemoval) await stop();
    rmSync(this.dir, { recursive: true });
  }
}

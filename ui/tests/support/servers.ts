// Real servers on loopback, for the phone to talk to.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

import { expect } from "@playwright/test";

import { QILIFE } from "./environment";
import { type Home, PASSPHRASE } from "./home";

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function answers(port: number): Promise<boolean> {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

export class Server {
  private process: ChildProcess | undefined;
  /** All that it has printed. */
  log = "";

  constructor(
    private readonly home: Home,
    readonly port: number,
    private readonly command: string[],
    private readonly env: Record<string, string> = {},
  ) {}

  /** `qilife serve` on a home's vault. */
  static async of(home: Home, ...more: string[]): Promise<Server> {
    const port = await freePort();
    const command = [
      QILIFE,
      "serve",
      "--listen",
      `127.0.0.1:${port}`,
      ...more.map((own) => own.replace("PORT", `${port}`)),
    ];
    return new Server(home, port, command, { QILIFE_SYNC_PASSPHRASE: PASSPHRASE }).start();
  }

  get origin(): string {
    return `http://127.0.0.1:${this.port}`;
  }

  async start(): Promise<this> {
    const [program = "", ...args] = this.command;
    this.process = spawn(program, args, {
      cwd: this.home.dir,
      env: { ...this.home.env, ...this.env },
      stdio: ["ignore", "pipe", "pipe"],
    });
    [this.process.stdout, this.process.stderr].forEach((out) =>
      out?.on("data", (words) => (this.log += String(words))),
    );
    this.home.beforeRemoval.push(() => this.stop());
    await expect.poll(async () => (await answers(this.port)) || this.log, { intervals: [50] }).toBe(true);
    return this;
  }

  async stop(signal: NodeJS.Signals = "SIGTERM") {
    const running = this.process;
    this.process = undefined;
    if (running?.kill(signal)) await once(running, "exit");
  }
}

// The real program, on a private database of its own.
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export const ROOT = resolve(import.meta.dirname, "../../..");
const PROGRAM = process.env.DUGOUT_PROGRAM ?? resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "debug/dugout");

export class Server {
  folder = mkdtempSync(join(tmpdir(), "dugout-web-"));
  url = "http://127.0.0.1:0";

  constructor(settings = {}) {
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^(DUGOUT_|DATABASE_URL|REDIS_URL)/.test(name) || name === "DUGOUT_POSTGRES_BIN",
    );
    this.env = {
      ...Object.fromEntries(inherited),
      DUGOUT_DATA_DIR: this.folder,
      DUGOUT_WEB_DIR: join(ROOT, "web/dist"),
      DUGOUT_RATE_LIMITS: "off",
      DUGOUT_BACKUPS_KEPT: "0",
      DUGOUT_LOG: "error",
      ...settings,
    };
  }

  /** On the same port as before, if it has run before. */
  async start() {
    this.process = spawn(PROGRAM, ["serve", "--listen", new URL(this.url).host], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    for await (const line of createInterface(this.process.stdout)) {
      const url = /(http:\S+)\/graphql/.exec(line)?.[1];
      if (!url) continue;
      this.url = url;
      this.process.stdout.resume();
      return this;
    }
    throw new Error("the server did not start");
  }

  async stop(signal = "SIGTERM") {
    if (this.process.kill(signal)) await once(this.process, "exit");
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true, force: true });
  }

  command(...words) {
    return promisify(execFile)(PROGRAM, words, { env: this.env });
  }

  sql(statement) {
    return promisify(execFile)("psql", [
      "-h",
      join(this.folder, "postgres"),
      "-U",
      "dugout",
      "postgres",
      "-c",
      statement,
    ]);
  }
}

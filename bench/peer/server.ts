// Runs boardgame.io on Postgres, as the docs of both set it up.
// Usage: node dist/server.js DATABASE_URL [--commit-first]

import type { AddressInfo } from "node:net";
import { parseArgs } from "node:util";

import { PostgresStore } from "bgio-postgres";
import { Server, SocketIO } from "boardgame.io/server";

import { CommitFirstStore } from "./commit-first";
import { baseball } from "./game";

/** This is as many as Dugout has. Sequelize's default is 5. */
const CONNECTIONS = 16;
const LOOPBACK = { host: "127.0.0.1", port: 0 };

function storeOptions(url: URL) {
  return {
    database: url.pathname.slice(1),
    host: url.searchParams.get("host") ?? undefined,
    username: url.searchParams.get("user") ?? undefined,
    pool: { max: CONNECTIONS },
    // Sequelize would print every statement.
    logging: false,
  };
}

async function serve() {
  const { values, positionals } = parseArgs({
    options: { "commit-first": { type: "boolean" } },
    allowPositionals: true,
  });
  const options = storeOptions(new URL(positionals[0] ?? ""));
  const commitFirst = values["commit-first"] ? new CommitFirstStore(options) : undefined;
  const server = Server({
    games: [baseball],
    db: commitFirst ?? new PostgresStore(options),
    transport: new SocketIO({ pubSub: commitFirst }),
    origins: false,
  });
  // `run` has no option for the host, but it hands its port to Node's `listen`, which takes one.
  const { appServer } = await server.run({ port: LOOPBACK as unknown as number });
  const { address, port } = appServer.address() as AddressInfo;
  console.log(`http://${address}:${port}/`);
  console.log(`ws://${address}:${port}/`);
}

void serve();

// Loopback stand-ins for the receiver of a webhook, and for Discord.
import { generateKeyPairSync, sign } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect } from "@playwright/test";

const MANAGE_SERVER = "32";
const MISSING_PERMISSIONS = 50013;

/** `answer` gives the status and the text of the reply to each request. */
async function listen(answer) {
  const host = createServer(async (request, response) => {
    const [status, reply] = answer({ path: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(status, { "content-type": "application/json" }).end(reply);
  });
  await once(host.listen(0, "127.0.0.1"), "listening");
  return { origin: `http://127.0.0.1:${host.address().port}`, close: () => host.close() };
}

/** Keeps each request, and gives whatever `reply` is at the time. */
export async function startReceiver() {
  const receiver = { requests: [], reply: [200, "Thanks"] };
  const host = await listen((request) => {
    receiver.requests.push(request);
    return receiver.reply;
  });
  return Object.assign(receiver, host);
}

/** Accepts every request but a post to the channel with the id `closedChannelId`. */
export async function startDiscord(closedChannelId) {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const host = await listen(({ path }) => {
    const isClosed = path.includes(`/channels/${closedChannelId}/`);
    return isClosed ? [403, JSON.stringify({ code: MISSING_PERMISSIONS })] : [200, JSON.stringify({ id: "1" })];
  });
  const settings = {
    DUGOUT_DISCORD_URL: host.origin,
    DUGOUT_DISCORD_CLIENT_ID: "42",
    DUGOUT_DISCORD_CLIENT_SECRET: "secret",
    DUGOUT_DISCORD_BOT_TOKEN: "token",
    DUGOUT_DISCORD_PUBLIC_KEY: Buffer.from(publicKey.export({ format: "jwk" }).x, "base64url").toString("hex"),
  };

  async function runSetup(server, choices) {
    const body = JSON.stringify(setupInteraction(choices));
    const timestamp = String(Math.floor(Date.now() / 1000));
    const headers = {
      "content-type": "application/json",
      "x-signature-ed25519": sign(null, Buffer.from(timestamp + body), privateKey).toString("hex"),
      "x-signature-timestamp": timestamp,
    };
    const reply = await fetch(`${server.url}/discord/interactions`, { method: "POST", headers, body });
    expect(reply.status).toBe(200);
  }

  return { ...host, settings, runSetup };
}

/** `/setup`, as Discord sends it for a user who manages the server. `channels` has each option's id and name. */
function setupInteraction({ userId, serverId, slug, channels }) {
  const options = Object.entries(channels).map(([name, { id }]) => ({ name, type: 7, value: id }));
  const resolved = Object.values(channels).map(({ id, name }) => [id, { id, name, type: 0, permissions: "3072" }]);
  return {
    id: "1",
    application_id: "42",
    type: 2,
    token: "setup",
    version: 1,
    locale: "en-US",
    entitlements: [],
    attachment_size_limit: 10_485_760,
    authorizing_integration_owners: { 0: serverId },
    guild_id: serverId,
    member: {
      user: { id: userId, username: "handle", discriminator: "0", avatar: null, global_name: null },
      roles: [],
      deaf: false,
      mute: false,
      flags: 0,
      permissions: MANAGE_SERVER,
      joined_at: "2026-04-01T00:00:00.000000+00:00",
    },
    data: {
      id: "1",
      type: 1,
      name: "setup",
      options: [{ name: "league", type: 3, value: slug }, ...options],
      resolved: { channels: Object.fromEntries(resolved) },
    },
  };
}

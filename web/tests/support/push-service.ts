// Stands in for a browser's push service, and for the part of the browser that holds a subscription's keys.
import { createECDH, createPublicKey, randomBytes, randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import ece from "http_ece";
import { jwtVerify } from "jose";

/** Checks that a request was signed with the key that its subscription was made for, as RFC 8292 says. */
async function verifyVapid(authorization, serverKey, audience) {
  const [, token, key] = /^vapid t=(\S+), k=(\S+)$/.exec(authorization);
  if (key !== serverKey.toString("base64url")) throw new Error("the push names another key");
  const [x, y] = [serverKey.subarray(1, 33), serverKey.subarray(33)].map((part) => part.toString("base64url"));
  const publicKey = createPublicKey({ format: "jwk", key: { kty: "EC", crv: "P-256", x, y } });
  await jwtVerify(token, publicKey, { algorithms: ["ES256"], audience, requiredClaims: ["exp", "sub"] });
}

export class PushService {
  /** Each subscription is here by its endpoint, with the decrypted text of its pushes. */
  subscriptions = new Map();

  async start() {
    this.host = createServer((request, response) => this.take(request, response)).listen(0, "127.0.0.1");
    await once(this.host, "listening");
    this.url = `http://127.0.0.1:${this.host.address().port}`;
    return this;
  }

  close() {
    this.host.close();
    this.host.closeAllConnections();
  }

  /** Gives what a browser's `PushSubscription.toJSON()` would. */
  subscribe(serverKeyBytes) {
    const endpoint = `${this.url}/${randomUUID()}`;
    const privateKey = createECDH("prime256v1");
    const keys = { p256dh: privateKey.generateKeys("base64url"), auth: randomBytes(16).toString("base64url") };
    this.subscriptions.set(endpoint, { privateKey, keys, serverKey: Buffer.from(serverKeyBytes), pushes: [] });
    return { endpoint, keys };
  }

  /** A push that is wrongly signed or encrypted throws here, which fails the test. */
  async take(request, response) {
    const { privateKey, keys, serverKey, pushes } = this.subscriptions.get(this.url + request.url);
    await verifyVapid(request.headers.authorization, serverKey, this.url);
    const version = request.headers["content-encoding"];
    pushes.push(ece.decrypt(await buffer(request), { version, privateKey, authSecret: keys.auth }).toString());
    response.writeHead(201).end();
  }
}

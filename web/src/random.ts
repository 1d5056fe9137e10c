// Makes the random text for nonces, idempotency keys and the like.

/** Gives 32 random hex digits. `crypto.randomUUID` is missing from pages served over plain HTTP. */
export function randomText(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Makes the check of docs/player/rules.md#check-the-dice on the viewer's own device.
import { hmac } from "@noble/hashes/hmac.js";
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, hexToBytes, utf8ToBytes } from "@noble/hashes/utils.js";

export interface Revealed {
  commitment: string;
  seed: string;
  homeNonce: string;
  awayNonce: string;
}

/** Only bytes below this multiple of 20 are used, so that no face is favoured. */
const FAIR_BELOW = 240;

/** Says what is wrong with a game's dice, or gives nothing if they are fair. `rolls` are all the game's, in order. */
export function faultIn({ commitment, seed, homeNonce, awayNonce }: Revealed, rolls: number[]): string | undefined {
  if (!/^[0-9a-f]{64}$/.test(seed) || bytesToHex(sha256(hexToBytes(seed))) !== commitment) {
    return "The seed does not match the fingerprint that was published before the game.";
  }
  for (const [index, roll] of rolls.entries()) {
    const bytes = hmac(sha256, hexToBytes(seed), utf8ToBytes(`${homeNonce}:${awayNonce}:${index}`));
    const fairByte = bytes.find((byte) => byte < FAIR_BELOW) ?? NaN;
    const due = (fairByte % 20) + 1;
    if (due !== roll) return `Die ${index} was ${roll}, and should have been ${due}.`;
  }
  return undefined;
}

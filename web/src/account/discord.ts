// Sends the browser to Discord, and remembers why until it comes back to /sign-in.
import { sha256 } from "@noble/hashes/sha2.js";
import type { DiscordSignInInput } from "#graphql";
import { randomText } from "@/random";

const KEY = "dugout.discord";

type Newcomer = Pick<DiscordSignInInput, "league" | "teamName" | "withoutTeam">;
export type Purpose = { to: "sign in"; next: string; newcomer: Newcomer } | { to: "link" };
export type DiscordRedirect = Purpose & { verifier: string };

export function leaveForDiscord(signInUrl: string, purpose: Purpose): void {
  const verifier = randomText() + randomText();
  const hash = btoa(String.fromCharCode(...sha256(new TextEncoder().encode(verifier))));
  sessionStorage.setItem(KEY, JSON.stringify({ ...purpose, verifier }));
  const url = new URL(signInUrl);
  url.searchParams.set("return_to", `${location.origin}/sign-in`);
  url.searchParams.set("code_challenge", hash.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", ""));
  location.assign(url);
}

/** Gives nothing unless this tab went to Discord itself, so that a code in somebody else's link is not used. */
export function lastDiscordRedirect(): DiscordRedirect | undefined {
  return JSON.parse(sessionStorage.getItem(KEY) ?? "null") ?? undefined;
}

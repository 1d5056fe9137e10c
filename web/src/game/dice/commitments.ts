// Keeps the commitments that this device saw before their games ended. Only those prove that a seed was not swapped.
import { useStorage } from "@vueuse/core";

const MOST_KEPT = 200;
const seen = useStorage<{ gameId: string; commitment: string }[]>("dugout.commitments", []);

export function seenCommitment(gameId: string): string | undefined {
  return seen.value.find((entry) => entry.gameId === gameId)?.commitment;
}

export function noteCommitment(gameId: string, commitment: string): void {
  if (!seenCommitment(gameId)) seen.value = [...seen.value, { gameId, commitment }].slice(-MOST_KEPT);
}

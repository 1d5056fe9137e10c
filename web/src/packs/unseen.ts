// Keeps a lost reply from hiding a pack's cards.
import { useStorage } from "@vueuse/core";
import { computed } from "vue";
import type { PackFragment } from "#graphql";

const MOST_KEPT = 20;

/**
 * The packs that this browser has asked to open and has had no answer about. The server may have opened one, and then
 * no longer lists it. Opening it again gives the same cards.
 */
export function useUnseenPacks(teamId: string) {
  const stored = useStorage<(PackFragment & { teamId: string })[]>("dugout.unseen-packs", [], undefined, {
    flush: "sync",
  });
  const packs = computed(() => stored.value.filter((pack) => pack.teamId === teamId));

  function forget(packId: string): void {
    stored.value = stored.value.filter(({ id }) => id !== packId);
  }

  function keep(pack: PackFragment): void {
    forget(pack.id);
    stored.value = [...stored.value, { ...pack, teamId }].slice(-MOST_KEPT);
  }

  return { packs, keep, forget };
}

// Asks whom the computer would take with the viewer's turn.
import { type Ref, computed, shallowRef, watch } from "vue";
import { DraftSuggestionDocument, type TemplateFragment } from "#graphql";
import { fetchQuery } from "@/api/client";
import { useRoom } from "./room";

/** Gives the player for the turn that is on the clock, and never one that was suggested for an earlier turn. */
export function useSuggestion(): Readonly<Ref<TemplateFragment | undefined>> {
  const room = useRoom();
  const answer = shallowRef<{ number: number; player?: TemplateFragment }>();

  async function ask(number: number | undefined): Promise<void> {
    answer.value = undefined;
    if (!number) return;
    const { data } = await fetchQuery(DraftSuggestionDocument, { id: room.draft.id });
    if (number === room.ownTurn?.number) answer.value = { number, player: data?.draft?.suggestion ?? undefined };
  }

  watch(() => room.ownTurn?.number, ask, { immediate: true });
  return computed(() => {
    const player = answer.value?.player;
    return player && room.isAvailable(player) ? player : undefined;
  });
}

// Decides which tab of a game's screen is shown, and opens the replay where a link says.
import { computed, ref, watch } from "vue";
import { useRoute, useRouter } from "vue-router";
import { isRoomy } from "./layout";
import { turnNumberAt } from "./record";
import type { GameView } from "./view";

const TABS = ["Review", "Field", "Plays", "Box", "Chat"] as const;
export type Tab = (typeof TABS)[number];

export function useTabs(view: GameView, hasChat: () => boolean) {
  const route = useRoute();
  const router = useRouter();
  /** A link into the replay names an event by its number. */
  const linkedSequence = computed(() => (view.isOver && Number(route.query.at)) || undefined);
  // A manager comes for the result and its rewards, and anyone else for the story.
  const picked = ref<Tab>(view.game.result && !view.own && !linkedSequence.value ? "Review" : "Field");
  const tabs = computed(() => TABS.filter(isOffered));
  const tab = computed(() => (tabs.value.includes(picked.value) ? picked.value : "Plays"));

  function isOffered(tab: Tab): boolean {
    if (tab === "Review") return !!view.game.result;
    // A roomy screen always shows the field beside the other tabs.
    if (tab === "Field") return !isRoomy.value;
    if (tab === "Chat") return hasChat();
    return true;
  }

  function pick(tab: Tab): void {
    picked.value = tab;
    if (tab !== "Review") return;
    view.replayAt = undefined;
    if (linkedSequence.value) router.push({ hash: route.hash });
  }

  function seekLinkedTurn(): void {
    if (!linkedSequence.value) return;
    const turn = turnNumberAt(view.turns, linkedSequence.value);
    view.replayAt = turn < view.turns.length ? turn : undefined;
  }

  // The turns arrive in batches, so the linked one may not be among the first.
  watch([linkedSequence, () => view.turns.length], seekLinkedTurn, { immediate: true });
  watch(linkedSequence, (sequence) => pick(sequence ? "Field" : "Review"));
  watch(
    () => view.replayAt,
    (turn) => {
      if (turn && picked.value === "Review") picked.value = "Field";
    },
  );

  return { tabs, tab, pick };
}

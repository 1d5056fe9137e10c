// Holds a new state back while its dice roll, so that the score does not give the roll away.
import { usePreferredReducedMotion, useTimeoutFn } from "@vueuse/core";
import { computed, ref, shallowRef, watch } from "vue";
import type { GameFragment } from "#graphql";
import type { Feed } from "./feed";
import { isRoll } from "./record";

const ROLL_MS = 750;
/** A state may come just before its events. If they are later than this, it is shown without them. */
const WAIT_FOR_EVENTS_MS = 400;
/** How long the cards of a swing stay up before the next batter's. */
const LINGER_MS = 3000;

export function usePace(feed: Feed, first: GameFragment) {
  const shown = shallowRef(first);
  const rollingTo = shallowRef<GameFragment>();
  const motion = usePreferredReducedMotion();
  const isLate = ref(false);
  const timer = (ms: number, then: () => void = () => {}) => useTimeoutFn(then, ms, { immediate: false });
  const [linger, patience] = [timer(LINGER_MS), timer(WAIT_FOR_EVENTS_MS, () => (isLate.value = true))];
  const roll = timer(ROLL_MS, land);

  function land(): void {
    [shown.value, rollingTo.value] = [rollingTo.value ?? shown.value, undefined];
    linger.start();
  }

  function advance(): void {
    const [newest, events] = [feed.game.value, feed.events.value];
    if (!newest || newest === shown.value || rollingTo.value) return;
    if ((events.at(-1)?.sequence ?? 0) < newest.sequence && !isLate.value) {
      if (!patience.isPending.value) patience.start();
      return;
    }
    patience.stop();
    isLate.value = false;
    const isNew = ({ sequence }: { sequence: number }) =>
      sequence > shown.value.sequence && sequence <= newest.sequence;
    if (!events.filter(isNew).some(isRoll)) {
      shown.value = newest;
      return;
    }
    rollingTo.value = newest;
    if (motion.value === "reduce" || document.hidden) land();
    else roll.start();
  }

  watch([feed.game, feed.events, rollingTo, isLate], advance);

  return {
    game: shown,
    /** The dice up to here are on the table, though the last of them may still be rolling. */
    diceSequence: computed(() => (rollingTo.value ?? shown.value).sequence),
    isRolling: computed(() => !!rollingTo.value),
    isLingering: linger.isPending,
  };
}

// Holds a new state back while its dice roll, so that the score does not give the roll away.
import { usePreferredReducedMotion, useTimeoutFn } from "@vueuse/core";
import { computed, ref, shallowRef, watch } from "vue";
import type { GameFragment } from "#graphql";
import type { Feed } from "./feed";
import { isRoll } from "./record";

const ROLL_MS = 750;
/** A state may come just before its events. If they are later than this, it is shown without them. */
const WAIT_FOR_EVENTS_MS = 400;
/** The cards of a swing stay up for this long before the next batter's. */
const LINGER_MS = 3000;

export function usePace(feed: Feed, first: GameFragment) {
  const shown = shallowRef(first);
  const rollingTo = shallowRef<GameFragment>();
  const motion = usePreferredReducedMotion();
  const areEventsLate = ref(false);
  const lingerTimer = useTimeoutFn(() => {}, LINGER_MS, { immediate: false });
  const eventsTimer = useTimeoutFn(() => (areEventsLate.value = true), WAIT_FOR_EVENTS_MS, { immediate: false });
  const rollTimer = useTimeoutFn(land, ROLL_MS, { immediate: false });

  function land(): void {
    shown.value = rollingTo.value ?? shown.value;
    rollingTo.value = undefined;
    lingerTimer.start();
  }

  function advance(): void {
    const newest = feed.game.value;
    const events = feed.events.value;
    if (!newest || newest === shown.value || rollingTo.value) return;
    if ((events.at(-1)?.sequence ?? 0) < newest.sequence && !areEventsLate.value) {
      if (!eventsTimer.isPending.value) eventsTimer.start();
      return;
    }
    eventsTimer.stop();
    areEventsLate.value = false;
    const isNew = ({ sequence }: { sequence: number }) =>
      sequence > shown.value.sequence && sequence <= newest.sequence;
    if (!events.filter(isNew).some(isRoll)) {
      shown.value = newest;
      return;
    }
    rollingTo.value = newest;
    if (motion.value === "reduce" || document.hidden) land();
    else rollTimer.start();
  }

  watch([feed.game, feed.events, rollingTo, areEventsLate], advance);

  return {
    game: shown,
    /** The dice up to this event are shown, though the last of them may still be rolling. */
    diceSequence: computed(() => (rollingTo.value ?? shown.value).sequence),
    isRolling: computed(() => !!rollingTo.value),
    isLingering: lingerTimer.isPending,
  };
}

// Counts down to a deadline by the server's clock.
import { useTimestamp } from "@vueuse/core";

const TICK_MS = 250;

/** Gives the seconds until a time of the server's, as they run down. */
export function useCountdown(skewMs: () => number): (time: string) => number {
  const now = useTimestamp({ interval: TICK_MS });
  return (time) => (Date.parse(time) - now.value - skewMs()) / 1000;
}

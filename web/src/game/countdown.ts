import { useTimestamp } from "@vueuse/core";

/** Gives the seconds until a time of the server's, as they run down. */
export function useCountdown(skewMs: () => number): (time: string) => number {
  const now = useTimestamp({ interval: 250 });
  return (time) => (Date.parse(time) - now.value - skewMs()) / 1000;
}

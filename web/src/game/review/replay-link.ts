// Makes the links from a review into the replay.
import { useRoute } from "vue-router";

/** The link keeps the fragment, which has a private game's share code. */
export function useReplayLink() {
  const route = useRoute();
  return (sequence: number) => ({ query: { at: sequence }, hash: route.hash });
}

// Shows on the installed app's icon how many games wait for the user.
import { watch } from "vue";
import { userId } from "@/api/tokens";
import { useWaitingGames } from "@/play/waiting";

/** A count of 0 clears the badge. A browser may refuse, as an iPhone does until notifications are allowed. */
function showBadge(count: number): void {
  navigator.setAppBadge(count).catch(() => undefined);
}

export function keepBadge(): void {
  if (!("setAppBadge" in navigator)) return;
  const waiting = useWaitingGames();
  // Each reply sets it, though the count may be the same, since a push may have set another meanwhile.
  watch(
    [userId, () => waiting.games],
    ([user, games]) => {
      if (!user) showBadge(0);
      else if (games) showBadge(games.totalCount);
    },
    { immediate: true },
  );
}

import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { NewsDocument, type NotificationFragment, type OwnTeamFragment, ViewerDocument } from "#graphql";
import { useViewerLoad } from "@/api/queries";
import { follow } from "@/api/socket";
import { userId } from "@/api/tokens";
import { whileSet } from "@/scope";
import { useToasts } from "@/shell/toasts";

/** Who is signed in, and their active team: the one that plays and spends. */
export const useViewer = defineStore("viewer", () => {
  const load = useViewerLoad(ViewerDocument);
  const user = computed(() => load.data?.viewer ?? undefined);
  const pickedTeamId = useStorage("dugout.team", "", undefined, { listenToStorageChanges: false });
  const team = computed(() => {
    const teams = user.value?.teams ?? [];
    const picked = teams.find(({ id }) => id === pickedTeamId.value);
    // The oldest may be a friend's, so a new device starts with the user's own.
    return picked ?? teams.find(({ founder }) => founder?.id === userId.value) ?? teams[0];
  });
  const isKnown = computed(() => !userId.value || !!user.value);
  const news = shallowRef<NotificationFragment>();

  whileSet(userId, () =>
    follow(
      NewsDocument,
      () => ({}),
      (data) => (news.value = data.notifications),
    ),
  );

  const manages = (teamId: string | undefined): boolean => !!user.value?.teams.some(({ id }) => id === teamId);
  const toasts = useToasts();
  watch(team, (now, before) => {
    if (!now || now.id === before?.id) return;
    // Gaining another team must not change which one is active.
    pickedTeamId.value = now.id;
    if (!before) return;
    const loss = manages(before.id) ? "" : `You no longer manage ${before.name}. `;
    toasts.say(`${loss}Your active team is now ${now.name}, in ${now.league.name}.`);
  });

  const placeIn = (leagueId: string) => user.value && load.data?.leagues.find(({ id }) => id === leagueId);
  /** As a commissioner, or an admin. */
  const runs = (leagueId: string): boolean => !!placeIn(leagueId)?.viewerIsCommissioner;
  const isInvitedTo = (leagueId: string): boolean => !!placeIn(leagueId)?.viewerIsInvited;
  return { load, user, team, pickedTeamId, isKnown, news, manages, runs, isInvitedTo };
});

/** For a screen whose route needs a team. Each is made anew when the team changes. */
export function useTeam(): OwnTeamFragment {
  const { team } = useViewer();
  if (!team) throw new Error("a team's screen was shown without a team");
  return team;
}

// Keeps track of the signed-in user, their teams and their notifications.
import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { NewsDocument, type NotificationFragment, type OwnTeamFragment, ViewerDocument } from "#graphql";
import { useViewerLoad } from "@/api/queries";
import { useSubscription } from "@/api/socket";
import { userId } from "@/api/tokens";
import { hasId } from "@/lists";
import { whileSet } from "@/scope";
import { useToasts } from "@/shell/toasts";

/** Holds who is signed in, and their active team: the one that plays and spends. */
export const useViewer = defineStore("viewer", () => {
  const load = useViewerLoad(ViewerDocument);
  const user = computed(() => load.data?.viewer ?? undefined);
  const pickedTeamId = useStorage("dugout.team", "", undefined, { listenToStorageChanges: false });
  const team = computed(() => {
    const teams = user.value?.teams ?? [];
    const picked = teams.find(({ id }) => id === pickedTeamId.value);
    // The oldest team may be a friend's, so a new device starts with the user's own.
    return picked ?? teams.find(({ founder }) => founder?.id === userId.value) ?? teams[0];
  });
  const isKnown = computed(() => !userId.value || !!user.value);
  const latestNotification = shallowRef<NotificationFragment>();

  whileSet(userId, () =>
    useSubscription(
      NewsDocument,
      () => ({}),
      (data) => (latestNotification.value = data.notifications),
    ),
  );

  const manages = (teamId: string | undefined): boolean => hasId(user.value?.teams ?? [], teamId);

  /** Gives the viewer's team in a league, which is the active one if that is there. */
  function teamIn(leagueId: string | undefined): OwnTeamFragment | undefined {
    if (team.value?.league.id === leagueId) return team.value;
    return user.value?.teams.find(({ league }) => league.id === leagueId);
  }

  const toasts = useToasts();
  watch(team, (now, before) => {
    if (!now || now.id === before?.id) return;
    // Gaining another team must not change which one is active.
    pickedTeamId.value = now.id;
    if (!before) return;
    const loss = manages(before.id) ? "" : `You no longer manage ${before.name}. `;
    toasts.show(`${loss}Your active team is now ${now.name}, in ${now.league.name}.`);
  });

  const rolesIn = (leagueId: string) => load.data?.leagues.find(({ id }) => id === leagueId);
  /** An admin counts as a commissioner of every league. */
  const isCommissionerOf = (leagueId: string): boolean => !!rolesIn(leagueId)?.viewerIsCommissioner;
  const isInvitedTo = (leagueId: string): boolean => !!rolesIn(leagueId)?.viewerIsInvited;
  return {
    load,
    user,
    team,
    pickedTeamId,
    isKnown,
    latestNotification,
    manages,
    teamIn,
    isCommissionerOf,
    isInvitedTo,
  };
});

/** Gives the active team to a screen whose route needs one. Each screen is made anew when the team changes. */
export function useTeam(): OwnTeamFragment {
  const { team } = useViewer();
  if (!team) throw new Error("a team's screen was shown without a team");
  return team;
}

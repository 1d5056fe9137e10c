import { useStorage } from "@vueuse/core";
import { defineStore } from "pinia";
import { computed, shallowRef, watch } from "vue";
import { NewsDocument, type NotificationFragment, type OwnTeamFragment, ViewerDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { follow, onConnect } from "@/api/socket";
import { userId } from "@/api/tokens";
import { whileSet } from "@/scope";

/** Who is signed in, and the team that they are managing. */
export const useViewer = defineStore("viewer", () => {
  const load = useLoad(ViewerDocument, () => (userId.value ? {} : undefined));
  const user = computed(() => (load.data?.viewer?.id === userId.value ? (load.data?.viewer ?? undefined) : undefined));
  const pickedTeamId = useStorage("dugout.team", "", undefined, { listenToStorageChanges: false });
  const team = computed(() => user.value?.teams.find(({ id }) => id === pickedTeamId.value) ?? user.value?.teams[0]);
  const isKnown = computed(() => !userId.value || !!user.value);
  const news = shallowRef<NotificationFragment>();

  whileSet(userId, () =>
    follow(
      NewsDocument,
      () => ({}),
      (data) => (news.value = data.notifications),
    ),
  );
  watch(news, load.reload);
  onConnect(load.reload);

  const manages = (teamId: string | undefined): boolean => !!user.value?.teams.some(({ id }) => id === teamId);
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

/** Runs when something may have happened to the viewer's teams: on news, and after a drop. */
export function onNews(catchUp: () => unknown): void {
  const viewer = useViewer();
  watch(
    () => viewer.news,
    () => catchUp(),
  );
  onConnect(catchUp);
}

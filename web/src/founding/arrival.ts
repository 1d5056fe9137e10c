// Takes a founder into their new league.
import { ref } from "vue";
import type { FoundedLeagueFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { untilFresh } from "@/api/client";
import { useSite } from "@/league/store";
import { router } from "@/router";

/** This outlives the screen, which is made anew when the founder gains a team, and must not show its form again. */
export const isArriving = ref(false);

function firstPage({ slug, viewerTeam, draft }: FoundedLeagueFragment): string {
  if (!viewerTeam) return `/desk/${slug}/import`;
  return draft ? `/drafts/${draft.id}` : "/";
}

export async function arriveIn(league: FoundedLeagueFragment): Promise<void> {
  isArriving.value = true;
  try {
    await untilFresh();
    useSite().pickedId = league.id;
    if (league.viewerTeam) useViewer().pickedTeamId = league.viewerTeam.id;
    await router.replace(firstPage(league));
  } finally {
    isArriving.value = false;
  }
}

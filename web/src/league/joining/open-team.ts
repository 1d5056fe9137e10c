// Takes a user to a team that they have just got.
import { useViewer } from "@/account/viewer";
import { untilFresh } from "@/api/client";
import { router } from "@/router";

/** Makes the team the active one, and shows its home page. */
export async function openTeam(teamId: string): Promise<void> {
  const viewer = useViewer();
  await untilFresh();
  // A commissioner may have fetched someone else's team.
  if (!viewer.manages(teamId)) {
    await router.push(`/teams/${teamId}`);
    return;
  }
  await router.push("/");
  viewer.pickedTeamId = teamId;
}

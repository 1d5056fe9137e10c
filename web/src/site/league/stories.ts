// Says how an item of news is labelled, and where it leads.
import type { NewsKind, StoryFragment } from "#graphql";
import { enumLabel } from "@/format";
import { teamPath } from "../links";

const KINDS: Partial<Record<NewsKind, string>> = {
  POST: "From the commissioner",
  WALK_OFF: "Walk-off",
  NO_HITTER: "No-hitter",
};

export function storyLabel({ kind, isPinned }: StoryFragment): string {
  return isPinned ? "Pinned" : (KINDS[kind] ?? enumLabel(kind));
}

/** Gives the page that tells the rest. A post has none. */
export function storyPath({ gameId, competitionId, team }: StoryFragment): string | undefined {
  if (gameId) return `/games/${gameId}`;
  if (competitionId) return `/competitions/${competitionId}`;
  return team ? teamPath(team.id) : undefined;
}

// Loads a team's page for the season that the URL names.
import { computed, reactive } from "vue";
import {
  OlderTeamGamesDocument,
  OlderTeamMovesDocument,
  OlderTeamNewsDocument,
  type TeamMovesFragment,
  TeamPageDocument,
} from "#graphql";
import { reloadWhenStale } from "@/api/client";
import { useLoad } from "@/api/queries";
import { SHOWN_BY_TEAM_PAGE } from "@/api/staleness-of-site";
import { useGrowingList } from "../growing-list";
import { ALL_TIME, useUrlChoice } from "../url-choice";

export type TeamPage = ReturnType<typeof useTeamPage>;

/** A transaction has no id, so its cursor stands for one. */
function pageOfMoves(page: TeamMovesFragment | null | undefined) {
  return page && { ...page, nodes: page.edges.map(({ cursor, node }) => ({ ...node, id: cursor })) };
}

export function useTeamPage(id: string) {
  const season = useUrlChoice("season");
  const load = useLoad(TeamPageDocument, () => {
    const allTime = season.value === ALL_TIME;
    return { id, allTime, competitionId: allTime ? undefined : season.value || undefined };
  });
  const team = computed(() => load.data?.team);
  for (const name of SHOWN_BY_TEAM_PAGE) reloadWhenStale(name, load.reload);

  const seasonChoices = computed(() => {
    const current = team.value?.current?.competition;
    if (!current) return [];
    const earlier = team.value?.pastSeasons.filter(({ competition }) => competition.id !== current.id) ?? [];
    return [
      { value: "", label: current.name },
      ...earlier.map(({ competition }) => ({ value: competition.id, label: competition.name })),
      { value: ALL_TIME, label: "All time" },
    ];
  });

  return reactive({
    load,
    team,
    seasonChoices,
    season: computed({
      get: () => (season.value === team.value?.current?.competition?.id ? "" : season.value),
      set: (value) => (season.value = value),
    }),
    games: useGrowingList(
      () => team.value?.games,
      OlderTeamGamesDocument,
      () => ({ id }),
      (data) => data.team?.games,
    ),
    news: useGrowingList(
      () => team.value?.news,
      OlderTeamNewsDocument,
      () => ({ id }),
      (data) => data.team?.news,
    ),
    moves: useGrowingList(
      () => pageOfMoves(team.value?.transactions),
      OlderTeamMovesDocument,
      () => ({ id }),
      (data) => pageOfMoves(data.team?.transactions),
    ),
  });
}

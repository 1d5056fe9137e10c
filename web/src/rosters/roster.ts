// Loads a franchise team with its players.
import { computed, reactive } from "vue";
import { RosterDocument, type RosterFragment, type RosterPlayerFragment } from "#graphql";
import { useLoad } from "@/api/queries";

/** Gives a team's players, those with the most points first. */
export function playersOf(team: RosterFragment | null | undefined): RosterPlayerFragment[] {
  return team?.roster?.players.toSorted((one, other) => other.card.template.points - one.card.template.points) ?? [];
}

/** Loads nothing if there is no `teamId`. */
export function useRoster(teamId: string | undefined) {
  const load = useLoad(RosterDocument, () => (teamId ? { teamId } : undefined));
  const team = computed(() => load.data?.team);
  return reactive({
    load,
    team,
    franchise: computed(() => team.value?.league.franchise),
    players: computed(() => playersOf(team.value)),
  });
}

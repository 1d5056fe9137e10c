// Holds a roster while its GM edits it, and has the server check it after each change.
import { refDebounced } from "@vueuse/core";
import { computed, reactive } from "vue";
import { type CardFragment, type LineupEntryInput, type RosterFragment, ValidationDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { NOBODY, startersOf, withEveryPosition, withGapsFilled, withPitcher, withoutCard } from "@/decks/lineup";
import { useLeague, useSite } from "@/league/store";
import { hasId } from "@/lists";
import { playersOf } from "./roster";

const CHECK_AFTER_MS = 150;

/** A plan holds only ids, so that it can be kept through a reload. */
export interface Plan {
  activeCardIds: string[];
  rotation: string[];
  lineup: LineupEntryInput[];
  /** This is null while the one lineup faces both hands. */
  lineupAgainstLeft: LineupEntryInput[] | null;
}

function savedPlan(team: RosterFragment, hasDesignatedHitter: boolean): Plan {
  const { deck, rotation, lineupAgainstLeft } = team.roster ?? {};
  const active = playersOf(team).filter(({ status }) => status === "ACTIVE");
  return {
    activeCardIds: active.map(({ card }) => card.id),
    rotation: rotation?.map(({ id }) => id) ?? [],
    lineup: withEveryPosition(startersOf({ lineup: deck?.lineup ?? [] }), hasDesignatedHitter).lineup,
    lineupAgainstLeft: lineupAgainstLeft ? startersOf({ lineup: lineupAgainstLeft }).lineup : null,
  };
}

const withoutGaps = (lineup: LineupEntryInput[]) => lineup.filter(({ cardId }) => cardId !== NOBODY);

export function useRosterPlan(team: () => RosterFragment) {
  const { gameRules, deckRules } = useSite().leagueById(team().league.id) ?? useLeague();
  const saved = computed(() => savedPlan(team(), gameRules.designatedHitter));
  const plan = reactive(savedPlan(team(), gameRules.designatedHitter));

  const fitPlayers = computed(() => playersOf(team()).filter(({ status }) => status !== "INJURED"));
  const activeCards = computed(() =>
    fitPlayers.value
      .flatMap(({ card, otherCards }) => [card, ...otherCards])
      .filter(({ id }) => plan.activeCardIds.includes(id)),
  );

  function changeLineups(change: (lineup: LineupEntryInput[]) => { lineup: LineupEntryInput[] }): void {
    plan.lineup = change(plan.lineup).lineup;
    plan.lineupAgainstLeft &&= change(plan.lineupAgainstLeft).lineup;
  }

  /** Where the pitcher bats, his place in each lineup goes to the first of the rotation. */
  function setRotation(cardIds: string[]): void {
    plan.rotation = cardIds;
    const [first] = cardIds;
    if (first) changeLineups((lineup) => withPitcher({ lineup }, first));
  }

  function fillGaps(): void {
    changeLineups((lineup) => withGapsFilled({ lineup, startingPitcherId: plan.rotation[0] }, activeCards.value));
  }

  function activate({ id, template }: CardFragment): void {
    plan.activeCardIds = [...plan.activeCardIds, id];
    const hasVacancy = plan.rotation.length < saved.value.rotation.length;
    if (hasVacancy && template.pitcher?.role === "STARTER") setRotation([...plan.rotation, id]);
    fillGaps();
  }

  function reserve({ id }: CardFragment): void {
    plan.activeCardIds = plan.activeCardIds.filter((other) => other !== id);
    changeLineups((lineup) => withoutCard({ lineup }, id));
    setRotation(plan.rotation.filter((other) => other !== id));
    fillGaps();
  }

  const input = computed(() => ({
    teamId: team().id,
    activeCardIds: activeCards.value.map(({ id }) => id),
    rotation: plan.rotation.filter((cardId) => hasId(activeCards.value, cardId)),
    lineup: withoutGaps(plan.lineup),
    lineupAgainstLeft: plan.lineupAgainstLeft && withoutGaps(plan.lineupAgainstLeft),
  }));
  const checked = refDebounced(input, CHECK_AFTER_MS);
  const check = useLoad(ValidationDocument, () => {
    const { teamId, activeCardIds, lineup, rotation } = checked.value;
    return { input: { teamId, cardIds: activeCardIds, lineup, startingPitcherId: rotation[0] } };
  });

  return reactive({
    plan,
    input,
    deckRules,
    fitPlayers,
    activeCards,
    faults: computed(() => check.data?.deckValidation.errors ?? []),
    points: computed(() => check.data?.deckValidation.points ?? team().roster?.deck?.points ?? 0),
    isChanged: computed(() => JSON.stringify(plan) !== JSON.stringify(saved.value)),
    activate,
    reserve,
    setRotation,
    reset: () => Object.assign(plan, savedPlan(team(), gameRules.designatedHitter)),
  });
}

export type RosterPlan = ReturnType<typeof useRosterPlan>;

// Holds a founder's answers, loads the defaults that depend on them, and makes the mutation's input.
import { computed, reactive, watch } from "vue";
import {
  type LeagueFoundInput,
  type LeagueKind,
  type LeagueStart,
  RealClubsDocument,
  UsualSettingsDocument,
} from "#graphql";
import { useLoad } from "@/api/queries";
import { keepDraft } from "@/drafts";
import { type SettingEdits, changedSettings, editedValue } from "@/league/settings/edits";
import { STARTS, USUAL_TEAMS, usualDivisions } from "./questions";

export const FOUNDING_DRAFT = "found a league";

export function useFounding(username: string) {
  const answers = reactive({
    kind: "FRANCHISE" as LeagueKind,
    start: "NEW_TEAMS" as LeagueStart,
    name: "",
    teamName: "",
    club: "",
    teams: USUAL_TEAMS,
    divisions: usualDivisions(USUAL_TEAMS),
    // Quiet hours and claims should go by the founder's clock.
    edits: { time_zone: Intl.DateTimeFormat().resolvedOptions().timeZone } as SettingEdits,
  });
  keepDraft(FOUNDING_DRAFT, { answers });

  watch(
    () => answers.kind,
    (kind) => {
      if (!STARTS[kind].some(({ value }) => value === answers.start)) answers.start = "NEW_TEAMS";
    },
    { flush: "sync" },
  );
  watch(
    () => answers.teams,
    (teams) => (answers.divisions = usualDivisions(teams)),
  );

  const usualName = `${username}'s League`;
  const hasDraft = computed(() => answers.kind === "FRANCHISE" && answers.start === "NEW_TEAMS");
  const hasRealClubs = computed(() => answers.start === "REAL_CLUBS");
  const shape = computed(() => ({
    kind: answers.kind,
    start: answers.start,
    teams: hasDraft.value ? answers.teams : undefined,
  }));

  const settingsLoad = useLoad(UsualSettingsDocument, () => shape.value);
  const groups = computed(() => settingsLoad.data?.leagueSettings ?? []);
  const setting = (key: string): string => editedValue(groups.value, answers.edits, key);

  const clubsLoad = useLoad(RealClubsDocument, () => {
    const cardSet = setting("card_set");
    return hasRealClubs.value && cardSet ? { cardSet } : undefined;
  });
  const clubs = computed(() => clubsLoad.data?.cardSet?.clubs ?? []);
  const club = computed({
    get: () => (clubs.value.includes(answers.club) ? answers.club : (clubs.value[0] ?? "")),
    set: (name) => (answers.club = name),
  });

  const input = computed<LeagueFoundInput>(() => ({
    ...shape.value,
    name: answers.name.trim() || usualName,
    teamName: (hasRealClubs.value ? club.value : answers.teamName.trim()) || undefined,
    divisions: hasDraft.value ? answers.divisions : undefined,
    settings: changedSettings(groups.value, answers.edits),
  }));

  return reactive({
    answers,
    usualName,
    hasDraft,
    hasRealClubs,
    settingsLoad,
    groups,
    setting,
    clubsLoad,
    clubs,
    club,
    input,
  });
}

export type Founding = ReturnType<typeof useFounding>;

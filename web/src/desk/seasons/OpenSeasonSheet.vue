<script setup lang="ts">
// Opens a season of all a league's teams. What is left empty is as the league's rules say.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { type LeagueFragment, OpenLeagueSeasonDocument, RulesDocument, TeamDivisionsDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad } from "@/api/queries";
import { countOf } from "@/format";
import { findSetting } from "@/league/settings/edits";
import ActionForm from "@/ui/ActionForm.vue";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import { arrangementOf } from "../teams/divisions";
import PrizesField from "./PrizesField.vue";
import { prizesInput } from "./terms";

const { league } = defineProps<{ league: LeagueFragment }>();
defineEmits<{ close: [] }>();
const router = useRouter();
const action = useAction();
const name = ref("");
const games = ref<NumberFieldValue>("");
const playoffTeams = ref<NumberFieldValue>("");
const prizes = ref("");

const rules = useLoad(RulesDocument, () => ({ league: league.slug }));
const teamsLoad = useLoad(TeamDivisionsDocument, () => ({ league: league.slug }));
const teams = computed(() => teamsLoad.data?.league?.teams.nodes ?? []);
const divisionCount = computed(() => arrangementOf(teams.value).names.length);
const rule = (key: string): string => findSetting(rules.data?.league?.settings ?? [], `season.${key}`)?.value ?? "";
const usualPlayoffTeams = computed(() => Math.min(Number(rule("playoff_teams")), teams.value.length));

async function open(): Promise<void> {
  const input = action.withIdempotencyKey({
    leagueId: league.id,
    name: name.value.trim() || undefined,
    gamesATeam: wholeNumber(games.value),
    playoffTeams: wholeNumber(playoffTeams.value),
    prizes: prizesInput(prizes.value),
  });
  const result = await action.run(OpenLeagueSeasonDocument, { input });
  if (result?.competition) await router.push(`/competitions/${result.competition.id}`);
}
</script>

<template>
  <ModalSheet title="Open a season" @close="$emit('close')">
    <LoadState :of="rules.isLoaded ? teamsLoad : rules">
      <ActionForm :action button="Open the season" @submit="open">
        <div>
          <p>
            {{ countOf(teams.length, "team") }}{{ divisionCount > 1 ? ` in ${divisionCount} divisions` : "" }} will play
            {{ countOf(Number(rule("series_games")), "game") }} a week. The playoffs are as the league's rules say.
          </p>
          <div class="flex flex-wrap gap-x-4">
            <RouterLink :to="`/desk/${league.slug}/rules`" class="link">Change the rules</RouterLink>
            <RouterLink :to="`/desk/${league.slug}/divisions`" class="link">Arrange the divisions</RouterLink>
          </div>
        </div>
        <TextField v-model="name" label="Name (optional)" name="name" maxlength="60" autocomplete="off" />
        <div class="grid grid-cols-2 gap-3">
          <TextField
            v-model="games"
            label="Games a team"
            name="gamesATeam"
            type="number"
            min="1"
            max="300"
            :placeholder="rule('games_a_team')"
          />
          <TextField
            v-model="playoffTeams"
            label="Playoff teams"
            name="playoffTeams"
            type="number"
            min="0"
            :max="teams.length"
            :placeholder="usualPlayoffTeams"
          />
        </div>
        <PrizesField v-model="prizes" />
      </ActionForm>
    </LoadState>
  </ModalSheet>
</template>

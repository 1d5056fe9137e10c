<script setup lang="ts">
// Picks and orders the teams of a season or tournament.
import { ArrowUp, Minus } from "@lucide/vue";
import { ref } from "vue";
import type { LeagueFragment } from "#graphql";
import { hasId, toggled } from "@/lists";
import TeamPicker, { type NamedTeam } from "@/teams/TeamPicker.vue";
import ModalSheet from "@/ui/ModalSheet.vue";

defineProps<{ league: LeagueFragment }>();
/** The order of the teams seeds a tournament, and is a season's last tie-break. */
const teams = defineModel<NamedTeam[]>({ required: true });
const isPicking = ref(false);
const isEntered = (team: NamedTeam): boolean => hasId(teams.value, team.id);

function toggle(team: NamedTeam): void {
  teams.value = toggled(teams.value, team);
}

function moveUp(place: number): void {
  const all = teams.value;
  teams.value = [...all.slice(0, place - 1), ...all.slice(place - 1, place + 1).reverse(), ...all.slice(place + 1)];
}
</script>

<template>
  <fieldset class="flex min-w-0 flex-col gap-1">
    <legend class="mb-1 text-sm font-semibold">Teams</legend>
    <ol v-if="teams.length">
      <li v-for="(team, place) in teams" :key="team.id" class="flex items-center gap-1">
        <span class="w-6 shrink-0 text-sm text-muted">{{ place + 1 }}</span><b class="flex-1 truncate">{{
          team.name
        }}</b>
        <button
          type="button"
          class="button plain"
          :disabled="!place"
          :aria-label="`Move ${team.name} up`"
          @click="moveUp(place)"
        >
          <ArrowUp class="size-5" />
        </button>
        <button type="button" class="button plain" :aria-label="`Remove ${team.name}`" @click="toggle(team)">
          <Minus class="size-5" />
        </button>
      </li>
    </ol>
    <button type="button" class="button" @click="isPicking = true">Pick teams</button>
    <p class="note">Pick 2 to 64 teams. No two of them may share a manager.</p>
    <!-- The sheet is moved out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <ModalSheet v-if="isPicking" title="Teams" @close="isPicking = false">
        <TeamPicker v-slot="{ teams: listed }" :among="league" :picked="teams" @pick="toggle">
          <button
            v-if="listed.length > 1"
            class="button"
            @click="teams = [...teams, ...listed.filter((team) => !isEntered(team))]"
          >
            Pick all {{ listed.length }}
          </button>
        </TeamPicker>
        <button class="button primary sticky bottom-4" @click="isPicking = false">Done ({{ teams.length }})</button>
      </ModalSheet>
    </Teleport>
  </fieldset>
</template>

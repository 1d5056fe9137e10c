<script setup lang="ts">
// Picks one of a league's teams, as a field of a form.
import { ref } from "vue";
import type { LeagueFragment } from "#graphql";
import TeamPicker, { type NamedTeam } from "@/teams/TeamPicker.vue";
import ModalSheet from "@/ui/ModalSheet.vue";

defineProps<{ label: string; league: LeagueFragment }>();
const team = defineModel<NamedTeam | undefined>({ required: true });
const isPicking = ref(false);

function pick(picked: NamedTeam): void {
  team.value = picked;
  isPicking.value = false;
}
</script>

<template>
  <div class="flex items-center gap-3">
    <p class="min-w-0 flex-1">
      <span class="note block">{{ label }}</span> <b>{{ team?.name ?? "No team yet" }}</b>
    </p>
    <button type="button" class="button shrink-0" @click="isPicking = true">Pick a team</button>
    <!-- The sheet is moved out of the form, which Enter in its search field would send. -->
    <Teleport to="body">
      <ModalSheet v-if="isPicking" :title="label" @close="isPicking = false"
        ><TeamPicker :among="league" @pick="pick"
      /></ModalSheet>
    </Teleport>
  </div>
</template>

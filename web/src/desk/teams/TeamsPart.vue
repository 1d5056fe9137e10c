<script setup lang="ts">
// Lists a league's teams for its commissioners, with the ways to arrange and add to them.
import { useRouter } from "vue-router";
import type { LeagueFragment } from "#graphql";
import TeamPicker from "@/teams/TeamPicker.vue";
import AddClubForm from "./AddClubForm.vue";

defineProps<{ league: LeagueFragment }>();
const router = useRouter();
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section class="flex flex-col gap-2">
      <div class="flex items-center justify-between gap-3">
        <h2 class="heading">Teams</h2>
        <RouterLink :to="`/desk/${league.slug}/divisions`" class="button">Arrange the divisions</RouterLink>
      </div>
      <p class="note">
        {{
          league.kind === "FRANCHISE"
            ? "Open one to edit or remove it, replace its GMs, move its players, or give it coins."
            : "Open one to edit, merge or remove it, replace its GMs, move its cards, or give it coins or packs."
        }}
      </p>
      <TeamPicker :among="league" @pick="router.push(`/teams/${$event.id}`)" />
    </section>
    <AddClubForm v-if="league.kind === 'FRANCHISE'" :league />
  </div>
</template>

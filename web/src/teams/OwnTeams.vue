<script setup lang="ts">
// Lists the viewer's teams, and switches the active one.
import { useViewer } from "@/account/viewer";
import { countOf } from "@/format";
import AppointmentList from "./AppointmentList.vue";
import InvitationList from "./InvitationList.vue";

const viewer = useViewer();
</script>

<template>
  <section class="flex flex-col gap-2">
    <h2 class="heading">Your teams</h2>
    <InvitationList />
    <AppointmentList />
    <ul v-if="viewer.team" class="rows">
      <li v-for="team in viewer.user?.teams" :key="team.id" class="row">
        <RouterLink :to="`/teams/${team.id}`" class="min-w-0 flex-1 *:block *:truncate">
          <b class="text-brand-ink underline underline-offset-2">{{ team.distinctName }}</b>
          <span class="note"
            >{{ team.league.name }} · rated {{ team.rating }} · {{ countOf(team.coins ?? 0, "coin") }}</span
          >
        </RouterLink>
        <span v-if="team.id === viewer.team.id" class="tag bg-accent">Active</span>
        <button v-else class="button" @click="viewer.pickedTeamId = team.id">
          Switch<span class="sr-only"> to {{ team.distinctName }}</span>
        </button>
      </li>
    </ul>
    <RouterLink v-if="viewer.team" to="/orders" class="button">Standing orders</RouterLink>
    <RouterLink to="/leagues" class="button">{{ viewer.team ? "Join or leave a league" : "Join a league" }}</RouterLink>
    <RouterLink v-if="viewer.user?.mayFoundLeague" to="/found" class="button">Found a league</RouterLink>
  </section>
</template>

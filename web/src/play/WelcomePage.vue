<script setup lang="ts">
// Introduces the game to a visitor, or to a user with no team.
import { StarsDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import PlayerCard from "@/cards/PlayerCard.vue";
import { useLeague, useSite } from "@/league/store";
import LiveGames from "./LiveGames.vue";

const league = useLeague();
const site = useSite();
const viewer = useViewer();
const stars = useLoad(StarsDocument, () => ({ league: league.slug }));
</script>

<template>
  <div class="grid items-start gap-4 md:grid-cols-2 md:gap-8">
    <section class="flex flex-col gap-3 overflow-hidden rounded-2xl bg-brand px-5 pt-5 text-white md:px-8 md:pt-8">
      <h1 class="title text-4xl md:text-5xl">Real players. Your deck. One d20.</h1>
      <p>
        Collect cards ({{ league.cardSet.name }}) or draft a franchise, and manage your team pitch by pitch: live, over
        days, or against the computer.
      </p>
      <RouterLink v-if="viewer.user" to="/leagues" class="button accent">Join a league</RouterLink>
      <RouterLink v-else to="/register" class="button accent">Start a team</RouterLink>
      <RouterLink v-if="site.mayFoundLeague" to="/found" class="button accent">Found a league and draft</RouterLink>
      <RouterLink v-if="site.desk" :to="site.desk" class="button">Commissioner's desk</RouterLink>
      <div aria-hidden="true" class="flex h-40 justify-center pt-3 md:h-72">
        <PlayerCard
          v-for="(card, index) in stars.data?.league?.cardSet.templates.nodes"
          :key="card.id"
          :card
          class="w-[36%] shrink-0"
          :class="['translate-y-3 -rotate-6', 'z-10 -mx-2', 'translate-y-3 rotate-6'][index]"
        />
      </div>
    </section>
    <LiveGames />
  </div>
  <p class="text-xs text-muted">{{ league.cardSet.credit }}</p>
</template>

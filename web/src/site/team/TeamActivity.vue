<script setup lang="ts">
// Lists a team's latest games, news and transactions, whichever season is shown.
import TransactionRow from "@/moves/TransactionRow.vue";
import GameRow from "@/play/GameRow.vue";
import EmptyState from "@/ui/EmptyState.vue";
import StoryList from "../league/StoryList.vue";
import MoreButton from "../MoreButton.vue";
import SiteSection from "../SiteSection.vue";
import type { TeamPage } from "./team-page";

defineProps<{ page: TeamPage }>();
</script>

<template>
  <SiteSection title="Games">
    <ul v-if="page.games.items.length" class="rows text-sm">
      <li v-for="game in page.games.items" :key="game.id"><GameRow :game /></li>
    </ul>
    <EmptyState v-else text="No games yet." />
    <MoreButton :of="page.games" label="More games" />
  </SiteSection>
  <SiteSection v-if="page.news.items.length" title="News">
    <StoryList :stories="page.news.items" />
    <MoreButton :of="page.news" label="More news" />
  </SiteSection>
  <SiteSection v-if="page.moves.items.length" title="Transactions">
    <ul class="rows text-sm">
      <li v-for="move in page.moves.items" :key="move.id"><TransactionRow :move /></li>
    </ul>
    <MoreButton :of="page.moves" label="More transactions" />
  </SiteSection>
</template>

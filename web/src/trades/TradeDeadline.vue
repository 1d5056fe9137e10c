<script setup lang="ts">
// Says when a franchise league's trades close. Its slot shows while they are open, as a collecting league's always are.
import { computed } from "vue";
import { FranchiseYearDocument, type LeagueFragment } from "#graphql";
import { useLoad } from "@/api/queries";

const { league } = defineProps<{ league: LeagueFragment }>();
const load = useLoad(FranchiseYearDocument, () => (league.kind === "FRANCHISE" ? { league: league.slug } : undefined));
const franchise = computed(() => load.data?.league?.franchise);
</script>

<template>
  <p v-if="franchise?.areTradesOpen === false" role="note" class="panel">
    The trade deadline has passed. Trades open again when the league rolls over.
  </p>
  <template v-else>
    <slot />
    <p v-if="franchise?.tradeDeadlineWeek" class="note">
      Trades close once week {{ franchise.tradeDeadlineWeek }} has been played.
    </p>
  </template>
</template>

<script setup lang="ts">
// Shows the tabs of one section of the main navigation.
import { computed } from "vue";
import { useRoute } from "vue-router";
import { useSite } from "@/league/store";

const TABS = {
  cards: { "/cards": "Collection", "/decks": "Decks", "/packs": "Packs", "/craft": "Craft" },
  market: { "/market": "Buy", "/selling": "Selling", "/trades": "Trades", "/ledger": "Ledger" },
  league: { "/competitions": "Seasons", "/watch": "Watch", "/leagues": "Leagues" },
};

const { section } = defineProps<{ section: keyof typeof TABS }>();
const route = useRoute();
const site = useSite();
const tabs = computed<Record<string, string>>(() => {
  if (section === "league" && site.desk) return { ...TABS.league, [site.desk]: "Desk" };
  return TABS[section];
});
</script>

<template>
  <h1 class="sr-only">{{ route.meta.title }}</h1>
  <nav aria-label="Section" class="-mt-2 flex border-b border-line">
    <RouterLink
      v-for="(label, to) in tabs"
      :key="to"
      :to="`${to}`"
      class="heading -mb-px flex min-h-12 flex-auto items-center justify-center border-b-4 border-transparent px-2 text-muted aria-[current]:border-brand aria-[current]:text-ink sm:flex-none sm:px-5"
    >
      {{ label }}
    </RouterLink>
  </nav>
</template>

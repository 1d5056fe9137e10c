<script setup lang="ts">
// Shows the active team's cards, and how much of the set it owns.
import { CompletionDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { useLeague } from "@/league/store";
import SectionTabs from "@/ui/SectionTabs.vue";
import CardBrowser from "./CardBrowser.vue";
import CardLink from "./CardLink.vue";
import { RARITIES } from "./printed";

const team = useTeam();
const league = useLeague();
const completion = useLoad(CompletionDocument, () => ({ teamId: team.id }));
</script>

<template>
  <SectionTabs section="cards" />
  <CardBrowser v-slot="{ card }" :team-id="team.id"><CardLink :card /></CardBrowser>
  <p id="completion" class="note -mb-2">Different cards that you own, of all those in {{ league.cardSet.name }}:</p>
  <ul aria-labelledby="completion" class="flex flex-wrap gap-1.5">
    <li
      v-for="{ rarity, owned, total } in completion.data?.team?.setCompletion"
      :key="rarity"
      class="tag text-white"
      :style="{ backgroundColor: RARITIES[rarity].color }"
    >
      {{ RARITIES[rarity].name }} {{ owned }} of {{ total }}
    </li>
  </ul>
  <p class="text-xs text-muted">{{ league.cardSet.credit }}</p>
</template>

<script setup lang="ts">
// Lists the active team's decks.
import { ChevronRight, Plus } from "@lucide/vue";
import { DecksDocument } from "#graphql";
import { useTeam } from "@/account/viewer";
import { useLoad } from "@/api/queries";
import { useLeague } from "@/league/store";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import PointsMeter from "./PointsMeter.vue";

const team = useTeam();
const league = useLeague();
const load = useLoad(DecksDocument, () => ({ teamId: team.id }));
</script>

<template>
  <SectionTabs section="cards" />
  <LoadState :of="load" :empty="!load.data?.team?.decks?.length && 'You have no deck yet.'">
    <ul class="grid grid-cols-1 gap-3 md:grid-cols-2">
      <li v-for="deck in load.data?.team?.decks" :key="deck.id">
        <RouterLink :to="`/decks/${deck.id}`" class="panel flex h-full flex-col gap-2 hover:border-edge">
          <div class="flex items-center gap-2">
            <h2 class="heading flex-1">{{ deck.name }}</h2>
            <span class="tag text-white" :class="deck.isValid ? 'bg-good-fill' : 'bg-bad-fill'">{{
              deck.isValid ? "Legal" : "Not legal"
            }}</span>
            <ChevronRight class="size-5 shrink-0" />
          </div>
          <PointsMeter :rules="league.deckRules" :points="deck.points" />
          <p v-if="deck.errors[0]" class="text-sm text-bad">{{ deck.errors[0].message }}</p>
        </RouterLink>
      </li>
    </ul>
  </LoadState>
  <RouterLink to="/decks/new" class="button primary sm:self-start"><Plus class="size-5" />New deck</RouterLink>
</template>

<script setup lang="ts">
// Shows the seasons and tournaments of a league that the user picks.
import { useRouter } from "vue-router";
import { useViewer } from "@/account/viewer";
import YearPanel from "@/franchise/YearPanel.vue";
import { useSite } from "@/league/store";
import { useShownLeague } from "@/site/shown-league";
import SectionTabs from "@/ui/SectionTabs.vue";
import SelectField from "@/ui/SelectField.vue";
import CompetitionList from "./CompetitionList.vue";

const router = useRouter();
const site = useSite();
const viewer = useViewer();
const league = useShownLeague();
</script>

<template>
  <SectionTabs section="league" />
  <div class="flex w-full max-w-2xl flex-col gap-4">
    <SelectField
      v-if="site.leagues.length > 1"
      :model-value="league.slug"
      label="League"
      :options="site.leagues.map(({ slug, name }) => ({ value: slug, label: name }))"
      @update:model-value="router.replace({ query: { league: $event } })"
    />
    <YearPanel v-if="league.kind === 'FRANCHISE'" :key="league.slug" :league />
    <CompetitionList :key="league.id" :slug="league.slug" />
    <RouterLink v-if="viewer.isCommissionerOf(league.id)" :to="`/desk/${league.slug}/new-season`" class="button"
      >Set up a season or tournament</RouterLink
    >
  </div>
</template>

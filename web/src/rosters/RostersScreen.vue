<script setup lang="ts">
// Lists a franchise league's teams by division, each with a link to its roster.
import { computed } from "vue";
import { FranchiseTeamsDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { useLinkedLeague } from "@/franchise/league";
import TeamBadge from "@/franchise/TeamBadge.vue";
import { groupBy } from "@/lists";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";

const league = useLinkedLeague();
const teams = usePages(
  FranchiseTeamsDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.teams,
);
const divisions = computed(() =>
  [...groupBy(teams.items, ({ division }) => division?.name ?? "")].sort(([one], [other]) => one.localeCompare(other)),
);
</script>

<template>
  <SectionTabs section="cards" />
  <LoadState :of="teams" :empty="!teams.items.length && 'This league has no teams yet.'">
    <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-x-8">
      <section v-for="[division, members] in divisions" :key="division" class="flex flex-col gap-2">
        <h2 class="heading">{{ division || (divisions.length > 1 ? "No division" : league.name) }}</h2>
        <ul class="rows">
          <li v-for="team in members" :key="team.id">
            <RouterLink :to="`/rosters/${team.id}`" class="row">
              <TeamBadge :team />
              <span class="min-w-0 flex-1 *:block *:truncate">
                <b>{{ team.name }}</b>
                <span class="note">{{ team.managers.map(({ username }) => username).join(", ") || "No GM" }}</span>
              </span>
              <span v-if="team.isAutopilot" class="tag">Computer</span>
            </RouterLink>
          </li>
        </ul>
      </section>
    </div>
  </LoadState>
</template>

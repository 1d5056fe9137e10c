<script setup lang="ts">
// Lists a league's seasons and tournaments.
import { CompetitionsDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { enumLabel, formatDay } from "@/format";
import PagedList from "@/ui/PagedList.vue";
import { stateOf } from "./names";

const { slug } = defineProps<{ slug: string }>();
const competitions = usePages(
  CompetitionsDocument,
  () => ({ league: slug }),
  (data) => data.league?.competitions,
);
</script>

<template>
  <PagedList v-slot="{ item }" :of="competitions" empty="This league has had no season or tournament yet.">
    <RouterLink :to="`/competitions/${item.id}`" class="row">
      <span class="min-w-0 flex-1 *:block *:truncate">
        <b>{{ item.name }}</b>
        <span class="note"
          >{{ enumLabel(item.kind) }} ·
          {{ item.champion ? `won by ${item.champion.name}` : formatDay(item.startsAt) }}</span
        >
      </span>
      <span class="tag" :class="stateOf(item).tagClass">{{ stateOf(item).text }}</span>
    </RouterLink>
  </PagedList>
</template>

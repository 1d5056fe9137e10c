<script setup lang="ts">
import { CompetitionsDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { day, words } from "@/format";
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
          >{{ words(item.kind) }} · {{ item.champion ? `won by ${item.champion.name}` : day(item.startsAt) }}</span
        >
      </span>
      <span class="tag" :class="stateOf(item).look">{{ stateOf(item).text }}</span>
    </RouterLink>
  </PagedList>
</template>

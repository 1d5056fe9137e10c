<script setup lang="ts">
// Lists what a league's commissioners have done, and why.
import { type LeagueFragment, LeagueLogDocument } from "#graphql";
import { usePages, withNodes } from "@/api/queries";
import { enumLabel, formatDayAndTime } from "@/format";
import { pageOfId } from "@/pages";
import PagedList from "@/ui/PagedList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const log = usePages(
  LeagueLogDocument,
  () => ({ league: league.slug }),
  (data) =>
    withNodes(data.league?.log, (nodes) =>
      nodes.map((entry, index) => ({
        ...entry,
        id: `${entry.createdAt} ${index}`,
        page: pageOfId(entry.subjectId),
      })),
    ),
);
</script>

<template>
  <div class="flex max-w-2xl flex-col gap-3">
    <PagedList v-slot="{ item }" :of="log" empty="No commissioner has done anything here yet.">
      <div class="row">
        <div class="min-w-0 flex-1">
          <p class="font-semibold">{{ item.summary }}</p>
          <p v-if="item.reason" class="text-sm">“{{ item.reason }}”</p>
          <p class="text-xs text-muted">
            {{ enumLabel(item.action) }} · {{ item.actor?.username ?? "the server's operator" }} ·
            {{ formatDayAndTime(item.createdAt) }}
          </p>
        </div>
        <RouterLink v-if="item.page" :to="item.page" class="link shrink-0 justify-end">See</RouterLink>
      </div>
    </PagedList>
  </div>
</template>

<script setup lang="ts">
import { type AdminAction, type LeagueFragment, LeagueLogDocument } from "#graphql";
import { usePages } from "@/api/queries";
import { moment, words } from "@/format";
import PagedList from "@/ui/PagedList.vue";

/** Where the subject of an act has its page. */
const PAGES: Partial<Record<AdminAction, string>> = {
  ABANDON_GAME: "games",
  PAUSE_GAME: "games",
  RESUME_GAME: "games",
  CARRY_OVER_GAME: "games",
  GRANT_COINS: "teams",
  GRANT_PACKS: "teams",
  REPLACE_MANAGERS: "teams",
  RULE_ON_DISPUTE: "disputes",
  RUN_COMPETITION: "competitions",
};

const { league } = defineProps<{ league: LeagueFragment }>();
const log = usePages(
  LeagueLogDocument,
  () => ({ league: league.slug }),
  (data) => {
    const page = data.league?.log;
    return (
      page && { ...page, nodes: page.nodes.map((entry, index) => ({ ...entry, id: `${entry.createdAt} ${index}` })) }
    );
  },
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
            {{ words(item.action) }} · {{ item.actor?.username ?? "the operator" }} · {{ moment(item.createdAt) }}
          </p>
        </div>
        <RouterLink
          v-if="PAGES[item.action]"
          :to="`/${PAGES[item.action]}/${item.subjectId}`"
          class="link shrink-0 justify-end"
          >See</RouterLink
        >
      </div>
    </PagedList>
  </div>
</template>

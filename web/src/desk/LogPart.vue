<script setup lang="ts">
// Lists what a league's commissioners have done, and why.
import { type LeagueFragment, LeagueLogDocument } from "#graphql";
import { usePages, withNodes } from "@/api/queries";
import { logRows } from "./log";
import LogList from "./LogList.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const log = usePages(
  LeagueLogDocument,
  () => ({ league: league.slug }),
  (data) => withNodes(data.league?.log, logRows),
);
</script>

<template>
  <LogList :of="log" empty="No commissioner has done anything here yet." />
</template>

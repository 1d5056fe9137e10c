<script setup lang="ts">
// Lists a league's disputes for its commissioners.
import { ref } from "vue";
import { type DisputeStatus, LeagueDisputesDocument, type LeagueFragment } from "#graphql";
import { usePages } from "@/api/queries";
import DisputeList from "@/disputes/DisputeList.vue";
import { choices } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import { rememberForBack } from "@/visit";

const STATUSES = choices<DisputeStatus>({ OPEN: "Open", UPHELD: "Upheld", DISMISSED: "Dismissed" });

const { league } = defineProps<{ league: LeagueFragment }>();
const status = rememberForBack("status", ref<DisputeStatus>("OPEN"));
const disputes = usePages(
  LeagueDisputesDocument,
  () => ({ league: league.slug, status: status.value }),
  (data) => data.league?.disputes,
);
</script>

<template>
  <div class="flex max-w-2xl flex-col gap-3">
    <RadioRow v-model="status" label="Disputes" :options="STATUSES" />
    <DisputeList :of="disputes" :empty="`No dispute is ${status.toLowerCase()}.`" />
  </div>
</template>

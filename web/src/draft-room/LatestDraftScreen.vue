<script setup lang="ts">
// Leads to a league's latest draft.
import { watchEffect } from "vue";
import { useRouter } from "vue-router";
import { useFranchiseYear, useLinkedLeague } from "@/franchise/league";
import LoadState from "@/ui/LoadState.vue";
import SectionTabs from "@/ui/SectionTabs.vue";

const router = useRouter();
const year = useFranchiseYear(useLinkedLeague().slug);

watchEffect(() => {
  if (year.draft) router.replace(`/drafts/${year.draft.id}`);
});
</script>

<template>
  <SectionTabs section="cards" />
  <LoadState
    :of="year.load"
    :empty="!year.draft && 'This league began with its rosters. Its first draft comes after its first season.'"
  />
</template>

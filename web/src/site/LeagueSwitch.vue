<script setup lang="ts">
// Shows the same page for another of the server's leagues.
import { useRouter } from "vue-router";
import { useSite } from "@/league/store";
import InlineSelect from "./InlineSelect.vue";

defineProps<{ slug: string }>();
const router = useRouter();
const site = useSite();
</script>

<template>
  <InlineSelect
    v-if="site.leagues.length > 1"
    :model-value="slug"
    label="League"
    :options="site.leagues.map((league) => ({ value: league.slug, label: league.name }))"
    @update:model-value="router.replace({ query: { league: $event } })"
  />
</template>

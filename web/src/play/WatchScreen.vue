<script setup lang="ts">
// Lists the games that can be watched now.
import { useViewer } from "@/account/viewer";
import LeaguePicker from "@/league/LeaguePicker.vue";
import SectionTabs from "@/ui/SectionTabs.vue";
import LiveGames from "./LiveGames.vue";

const viewer = useViewer();
</script>

<template>
  <SectionTabs section="league" />
  <div class="flex w-full max-w-2xl flex-col gap-4">
    <LeaguePicker v-if="!viewer.team" />
    <LiveGames />
  </div>
</template>

<script setup lang="ts">
import { useViewer } from "@/account/viewer";
import LeaguePicker from "@/league/LeaguePicker.vue";
import LiveGames from "./LiveGames.vue";

const viewer = useViewer();
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">Watch</h1>
    <LeaguePicker v-if="!viewer.team" />
    <LiveGames />
  </div>
</template>

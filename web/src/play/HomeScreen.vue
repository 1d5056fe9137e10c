<script setup lang="ts">
// Shows a manager their games, and anyone else the welcome page.
import { useViewer } from "@/account/viewer";
import PlayHub from "./PlayHub.vue";
import WelcomePage from "./WelcomePage.vue";

const viewer = useViewer();
</script>

<template>
  <PlayHub v-if="viewer.team" />
  <WelcomePage v-else />
</template>

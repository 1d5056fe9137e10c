<script setup lang="ts">
// Shows a manager their games, and anyone else the welcome page.
import { defineAsyncComponent } from "vue";
import { useViewer } from "@/account/viewer";
import PlayHub from "./PlayHub.vue";
import WelcomePage from "./WelcomePage.vue";

const FranchiseHome = defineAsyncComponent(() => import("@/franchise/FranchiseHome.vue"));

const viewer = useViewer();
</script>

<template>
  <FranchiseHome v-if="viewer.team?.league.kind === 'FRANCHISE'" />
  <PlayHub v-else-if="viewer.team" />
  <WelcomePage v-else />
</template>

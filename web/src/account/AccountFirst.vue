<script setup lang="ts">
// Sends a visitor to make an account or sign in, and then back to this page.
import { useRoute } from "vue-router";

const query = { next: useRoute().path };
</script>

<template>
  <RouterLink :to="{ path: '/register', query }" class="button primary">Make an account</RouterLink>
  <RouterLink :to="{ path: '/sign-in', query }" class="button">I have an account</RouterLink>
</template>

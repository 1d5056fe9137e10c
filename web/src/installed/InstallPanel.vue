<script setup lang="ts">
// Offers to install the app, where the browser can.
import { Download } from "@lucide/vue";
import { install, installOffer } from "./install-offer";
import { isInIosBrowser } from "./ios";
</script>

<template>
  <section v-if="installOffer || isInIosBrowser" aria-label="The app" class="panel flex flex-col gap-3">
    <h2 class="heading">The app</h2>
    <p class="note">Install Dugout to open it from its own icon, with more room for the game.</p>
    <button v-if="installOffer" class="button" @click="install"><Download class="size-5" />Install</button>
    <p v-else>Tap <b>Share</b> in your browser, and then <b>Add to Home Screen</b>.</p>
  </section>
</template>

<script setup lang="ts">
import { HelpDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { userId } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";
import LoadState from "@/ui/LoadState.vue";
import { useTutorial } from "./store";

const [load, tutorial, toasts] = [useLoad(HelpDocument, () => ({})), useTutorial(), useToasts()];

async function restart(): Promise<void> {
  toasts.say(
    (await tutorial.set("RESET")) ? "The tutorial starts again under Play." : "The server could not be reached.",
  );
}
</script>

<template>
  <h1 class="title">Help</h1>
  <LoadState :of="load">
    <div class="grid grid-cols-1 gap-3 md:grid-cols-2">
      <section v-for="{ key, title, text } in load.data?.helpTopics" :key class="panel">
        <h2 class="heading">{{ title }}</h2>
        <p>{{ text }}</p>
      </section>
    </div>
  </LoadState>
  <button v-if="userId" class="button self-start" @click="restart">Start the tutorial again</button>
</template>

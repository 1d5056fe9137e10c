<script setup lang="ts">
// Shows every help topic, and restarts the tutorial.
import { HelpDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { userId } from "@/api/tokens";
import { useToasts } from "@/shell/toasts";
import LoadState from "@/ui/LoadState.vue";
import HelpText from "./HelpText.vue";
import { useTutorial } from "./store";

const load = useLoad(HelpDocument, () => ({}));
const tutorial = useTutorial();
const toasts = useToasts();

async function restart(): Promise<void> {
  if (await tutorial.set("RESET")) toasts.show("The tutorial has been reset. Go to Play to begin it.");
  else toasts.show("The server could not be reached. Try again.");
}
</script>

<template>
  <h1 class="title">Help</h1>
  <LoadState :of="load">
    <div class="gap-3 md:columns-2">
      <section v-for="{ key, title, text } in load.data?.helpTopics" :key class="panel mb-3 break-inside-avoid">
        <h2 class="heading">{{ title }}</h2>
        <HelpText :text />
      </section>
    </div>
  </LoadState>
  <button v-if="userId" class="button self-start" @click="restart">Start the tutorial again</button>
</template>

<script setup lang="ts">
// Links to a finished game's files.
import { Download } from "@lucide/vue";
import { computed } from "vue";
import { useGameView } from "../view";

const FILES = {
  "games.csv": "Result (CSV)",
  "lines.csv": "Box score (CSV)",
  "plays.csv": "Plays (CSV)",
  "games.json": "Everything (JSON)",
  "retrosheet.zip": "Retrosheet",
};

const view = useGameView();
/** A link carries no token, so a private game's files need its share code. A manager has it in the game's URL. */
const query = computed(() => {
  const ownCode = new URLSearchParams(view.game.url.split("#")[1]).get("share");
  const share = ownCode ?? view.address.shareCode;
  return view.game.visibility === "PRIVATE" && share ? `?${new URLSearchParams({ share })}` : "";
});
</script>

<template>
  <section aria-label="Download" class="grid grid-cols-2 items-center gap-x-5 px-2 sm:flex sm:flex-wrap">
    <h2 class="heading col-span-2">Download</h2>
    <a
      v-for="(label, file) in FILES"
      :key="file"
      :href="`/export/games/${view.game.id}/${file}${query}`"
      download
      class="link gap-1 text-sm"
      ><Download class="size-4" />{{ label }}</a
    >
  </section>
</template>

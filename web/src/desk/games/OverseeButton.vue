<script setup lang="ts">
import { Gavel } from "@lucide/vue";
import { defineAsyncComponent, ref } from "vue";
import type { GameFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import ModalSheet from "@/ui/ModalSheet.vue";

const GamePowers = defineAsyncComponent(() => import("./GamePowers.vue"));

defineOptions({ inheritAttrs: false });
/** On a game's own page. Only its commissioners see it. */
defineProps<{ game: GameFragment }>();
const [viewer, isOpen] = [useViewer(), ref(false)];
</script>

<template>
  <template v-if="viewer.runs(game.league.id) && game.status !== 'ABANDONED'">
    <button class="button" v-bind="$attrs" @click="isOpen = true"><Gavel class="size-4" />As commissioner</button>
    <ModalSheet v-if="isOpen" title="As commissioner" @close="isOpen = false">
      <GamePowers
        :game-id="game.id"
        :game
        :names="{ home: game.home.name, away: game.away.name }"
        :standing="game.officialResult"
        @done="isOpen = false"
      />
    </ModalSheet>
  </template>
</template>

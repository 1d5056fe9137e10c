<script setup lang="ts">
// Opens the commissioner's controls on a game's own page. Nobody else sees it.
import { Gavel } from "@lucide/vue";
import { defineAsyncComponent, ref } from "vue";
import type { GameFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import ModalSheet from "@/ui/ModalSheet.vue";

const GameControls = defineAsyncComponent(() => import("./GameControls.vue"));

defineOptions({ inheritAttrs: false });
defineProps<{ game: GameFragment }>();
const viewer = useViewer();
const isOpen = ref(false);
</script>

<template>
  <template v-if="viewer.isCommissionerOf(game.league.id) && game.status !== 'ABANDONED'">
    <button class="button" v-bind="$attrs" @click="isOpen = true"><Gavel class="size-4" />As commissioner</button>
    <ModalSheet v-if="isOpen" title="As commissioner" @close="isOpen = false">
      <GameControls
        :game-id="game.id"
        :game
        :names="{ home: game.home.name, away: game.away.name }"
        :official-result="game.officialResult"
        @done="isOpen = false"
      />
    </ModalSheet>
  </template>
</template>

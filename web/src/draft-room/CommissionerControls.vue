<script setup lang="ts">
// Lets a commissioner resume a paused draft, or take back its last pick.
import { computed } from "vue";
import { DraftResumeDocument, DraftTakeBackDocument } from "#graphql";
import { useAction } from "@/api/action";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ProblemList from "@/ui/ProblemList.vue";
import { useRoom } from "./room";

const room = useRoom();
const resuming = useAction();
const takingBack = useAction();
const draftId = room.draft.id;
const lastPick = computed(() => room.board.made.at(-1));
const takeBack = (number = 0) => takingBack.run(DraftTakeBackDocument, { input: { draftId, number } });
</script>

<template>
  <section aria-label="As commissioner" class="flex flex-col gap-2">
    <div class="flex gap-2 *:flex-1">
      <button
        class="button primary"
        :aria-disabled="resuming.isBusy"
        @click="resuming.run(DraftResumeDocument, { draftId })"
      >
        Resume the draft
      </button>
      <!-- The button is keyed, so that a confirmation never applies to another pick than the one that it names. -->
      <ConfirmButton
        v-if="lastPick"
        :key="lastPick.number"
        label="Take back the last pick"
        :question="`${lastPick.player.name} goes back into the pool, and pick ${lastPick.number} is made again.`"
        :action="takingBack"
        :run="() => takeBack(lastPick?.number)"
        is-dangerous
      />
    </div>
    <ProblemList :problems="resuming.problems" />
  </section>
</template>

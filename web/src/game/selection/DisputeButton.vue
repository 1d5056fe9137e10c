<script setup lang="ts">
// Lets the defence dispute a result that the offence read off a card's image.
import { computed } from "vue";
import { FileDisputeDocument } from "#graphql";
import { useAction } from "@/api/action";
import ReasonButton from "@/ui/ReasonButton.vue";
import type { EventOf } from "../record";
import { useGameView } from "../view";

const { selected } = defineProps<{ selected: EventOf<"DecisionMade"> }>();
const view = useGameView();
const action = useAction();
const shown = computed(() => view.turns.find((turn) => turn.selected?.sequence === selected.sequence)?.shown);

async function file(reason: string): Promise<void> {
  const input = { gameId: view.game.id, sequence: selected.sequence, reason };
  await action.run(FileDisputeDocument, { input });
}
</script>

<template>
  <ReasonButton
    v-if="view.own && view.own.side !== selected.side"
    label="Dispute"
    asks="What is wrong with it?"
    hint="The other side and the commissioners see this. Play goes on."
    done="The commissioners have been told."
    :action
    :run="file"
    class="plain shrink-0 text-sm underline"
  >
    <p>{{ shown?.commentary }} {{ selected.commentary }}</p>
  </ReasonButton>
</template>

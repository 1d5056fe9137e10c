<script setup lang="ts">
// Says how a draft will go, and lets a commissioner start it.
import { DraftStartDocument } from "#graphql";
import { useAction } from "@/api/action";
import NextStep from "@/franchise/NextStep.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import { useRoom } from "./room";

const room = useRoom();
const action = useAction();
const start = () => action.run(DraftStartDocument, { draftId: room.draft.id });
</script>

<template>
  <NextStep title="The draft is waiting to start">
    <p>
      {{
        room.isAuction
          ? "Teams nominate players in turn, and every team makes a sealed bid."
          : "Teams take one player at a time, and each must end with a legal roster."
      }}
      <template v-if="room.own">Star the players that you want, and your queue chooses if your time runs out.</template>
      {{ room.isCommissioner ? "" : "The commissioner starts it." }}
    </p>
    <ConfirmButton
      v-if="room.isCommissioner"
      label="Start the draft"
      question="This settles the order and starts the first team's clock. You can pause the draft at any time."
      :action
      :run="start"
      class="primary sm:self-start"
    />
  </NextStep>
</template>

<script setup lang="ts">
// Asks "Are you sure?" before doing what cannot be taken back.
import { ref } from "vue";
import type { Action } from "@/api/action";
import ActionForm from "./ActionForm.vue";
import ModalSheet from "./ModalSheet.vue";

defineOptions({ inheritAttrs: false });
/** The sheet stays open if `run` leaves `action` with problems. */
const { label, question, action, run } = defineProps<{
  label: string;
  question: string;
  action: Action;
  run: () => Promise<unknown>;
  isDangerous?: boolean;
}>();
const isAsking = ref(false);
/** The words must not change while they are being read. */
const asked = ref({ label, question });

function ask(): void {
  action.clear();
  asked.value = { label, question };
  isAsking.value = true;
}

async function confirm(): Promise<void> {
  if (action.isBusy) return;
  await run();
  if (!action.problems.length) isAsking.value = false;
}
</script>

<template>
  <button type="button" class="button" :class="{ danger: isDangerous }" v-bind="$attrs" @click="ask">
    {{ label }}
  </button>
  <ModalSheet v-if="isAsking" title="Are you sure?" @close="isAsking = false">
    <ActionForm :action :button="asked.label" :is-dangerous @submit="confirm">
      <p>{{ asked.question }}</p>
      <slot />
    </ActionForm>
  </ModalSheet>
</template>

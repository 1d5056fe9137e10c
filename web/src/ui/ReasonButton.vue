<script setup lang="ts">
// Asks why before an act that goes on record. Its slot has any other fields.
import { ref } from "vue";
import type { Action } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "./ActionForm.vue";
import ModalSheet from "./ModalSheet.vue";
import TextField from "./TextField.vue";

defineOptions({ inheritAttrs: false });
const {
  action,
  run,
  done,
  asks = "Reason",
  hint = "It goes in the league's log.",
  onDone = undefined,
} = defineProps<{
  label: string;
  action: Action;
  run: (reason: string) => Promise<unknown>;
  /** This notice is shown once the act is done. */
  done: string;
  asks?: string;
  hint?: string;
  isDangerous?: boolean;
  /** This takes `@done`. An emitted event would be lost if a live update removed the button before the reply came. */
  onDone?: () => void;
}>();
const toasts = useToasts();
const isAsking = ref(false);
const reason = ref("");

function ask(): void {
  action.clear();
  isAsking.value = true;
  reason.value = "";
}

async function submit(): Promise<void> {
  if (action.isBusy) return;
  await run(reason.value);
  if (action.problems.length) return;
  isAsking.value = false;
  toasts.show(done);
  onDone?.();
}
</script>

<template>
  <button type="button" class="button" :class="{ danger: isDangerous }" v-bind="$attrs" @click="ask">
    {{ label }}
  </button>
  <ModalSheet v-if="isAsking" :title="label" @close="isAsking = false">
    <ActionForm :action :button="label" :is-dangerous @submit="submit">
      <slot />
      <TextField v-model="reason" :label="asks" name="reason" :hint required maxlength="500" autocomplete="off" />
    </ActionForm>
  </ModalSheet>
</template>

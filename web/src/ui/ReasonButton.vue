<script setup lang="ts">
import { ref } from "vue";
import type { Action } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import ActionForm from "./ActionForm.vue";
import ModalSheet from "./ModalSheet.vue";
import TextField from "./TextField.vue";

defineOptions({ inheritAttrs: false });
/** A button for an act that goes on record. Its sheet has the slot's fields, and asks why. */
const {
  action,
  run,
  done,
  asks = "Reason",
  hint = "It goes in the league's log.",
} = defineProps<{
  label: string;
  action: Action;
  run: (reason: string) => Promise<unknown>;
  /** What to say afterwards. */
  done: string;
  asks?: string;
  hint?: string;
  isDangerous?: boolean;
}>();
const emit = defineEmits<{ done: [] }>();
const [toasts, isAsking, reason] = [useToasts(), ref(false), ref("")];

function ask(): void {
  action.clear();
  [isAsking.value, reason.value] = [true, ""];
}

async function submit(): Promise<void> {
  if (action.isBusy) return;
  await run(reason.value);
  if (action.problems.length) return;
  isAsking.value = false;
  toasts.say(done);
  emit("done");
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

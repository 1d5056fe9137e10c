<script setup lang="ts">
// Shows the whole of a secret or a command, with a button that copies it.
import { Check, Copy } from "@lucide/vue";
import { useTemplateRef } from "vue";
import { useCopy } from "./copying";

defineProps<{ label: string; text: string }>();
const code = useTemplateRef("code");
const { isCopied, isRefused, copy } = useCopy(() => {
  if (code.value) getSelection()?.selectAllChildren(code.value);
});
</script>

<template>
  <div role="group" :aria-label="label" class="flex flex-col gap-1">
    <div class="flex flex-col gap-2 sm:flex-row sm:items-center">
      <code ref="code" class="min-w-0 flex-1 rounded-lg bg-subtle p-3 text-sm wrap-anywhere select-all">{{
        text
      }}</code>
      <button type="button" class="button shrink-0" aria-live="polite" @click="copy">
        <component :is="isCopied ? Check : Copy" class="size-4" />{{ isCopied ? "Copied" : "Copy" }}
      </button>
    </div>
    <p v-if="isRefused" role="alert" class="text-sm text-bad">
      This browser did not let the page copy the text. It is selected, so that you can copy it yourself.
    </p>
  </div>
</template>

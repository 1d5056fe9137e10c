<script setup lang="ts">
// Shows a link with a button that copies it.
import { Check, Copy } from "@lucide/vue";
import { useId, useTemplateRef } from "vue";
import { useCopy } from "./copying";

defineProps<{ label: string; url: string }>();
const id = useId();
const field = useTemplateRef("field");
const { isCopied, isRefused, copy } = useCopy(() => {
  field.value?.focus();
  field.value?.select();
});
</script>

<template>
  <div class="flex flex-col gap-1">
    <label :for="id" class="text-sm font-semibold">{{ label }}</label>
    <div class="flex gap-2">
      <input :id ref="field" :value="url" readonly class="input" @focus="field?.select()" />
      <button type="button" class="button shrink-0" aria-live="polite" @click="copy">
        <component :is="isCopied ? Check : Copy" class="size-4" />{{ isCopied ? "Copied" : "Copy" }}
      </button>
    </div>
    <p v-if="isRefused" role="alert" class="text-sm text-bad">
      This browser did not let the page copy the link. It is selected, so that you can copy it yourself.
    </p>
  </div>
</template>

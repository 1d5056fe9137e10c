<script setup lang="ts">
import { Check, Copy } from "@lucide/vue";
import { useClipboard } from "@vueuse/core";
import { useId } from "vue";

defineProps<{ label: string; url: string }>();
const { copy, copied } = useClipboard({ legacy: true });
const id = useId();
</script>

<template>
  <div class="flex flex-col gap-1">
    <label :for="id" class="text-sm font-semibold">{{ label }}</label>
    <div class="flex gap-2">
      <input :id :value="url" readonly class="input" @focus="($event.target as HTMLInputElement).select()" />
      <button type="button" class="button shrink-0" @click="copy(url)">
        <component :is="copied ? Check : Copy" class="size-4" />{{ copied ? "Copied" : "Copy" }}
      </button>
    </div>
  </div>
</template>

<script setup lang="ts">
import { FileUp } from "@lucide/vue";
import { ref } from "vue";
import type { SheetFileInput } from "#graphql";
import ProblemList from "@/ui/ProblemList.vue";

const MOST_FILES = 10;
/** A request holds 2 MiB, and Base64 adds a third. */
const MOST_BYTES = 1_500_000;

defineProps<{ accept: string }>();
const files = defineModel<SheetFileInput[]>({ required: true });
const refusal = ref("");

async function read(file: File): Promise<SheetFileInput> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { name: file.name, contentBase64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) };
}

async function choose(input: HTMLInputElement): Promise<void> {
  const chosen = [...(input.files ?? [])];
  // Otherwise a file that has been mended could not be chosen again.
  input.value = "";
  if (!chosen.length) return;
  const isTooMuch = chosen.length > MOST_FILES || chosen.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES;
  const contents = isTooMuch ? undefined : await Promise.all(chosen.map(read)).catch(() => undefined);
  files.value = contents ?? [];
  if (isTooMuch) refusal.value = `Choose up to ${MOST_FILES} files, of ${MOST_BYTES / 1e6} MB in all.`;
  else refusal.value = contents ? "" : "A file could not be read.";
}
</script>

<template>
  <label class="button relative outline-offset-2 outline-ink has-focus-visible:outline-2">
    <FileUp class="size-5" />Choose files
    <input
      type="file"
      multiple
      :accept
      class="absolute inset-0 w-full cursor-pointer opacity-0"
      @change="choose($event.target as HTMLInputElement)"
    />
  </label>
  <p class="text-sm">{{ files.map(({ name }) => name).join(", ") || "CSV, TSV or xlsx. Choose them all at once." }}</p>
  <ProblemList :problems="refusal ? [{ message: refusal }] : []" />
</template>

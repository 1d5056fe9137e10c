<script setup lang="ts">
import { FileUp } from "@lucide/vue";
import { ref } from "vue";
import type { SheetFileInput } from "#graphql";
import ProblemList from "@/ui/ProblemList.vue";

const MOST_FILES = 10;
const MIB = 2 ** 20;
/** The server's limit on all the files of one import. */
const MOST_BYTES = 8 * MIB;

defineProps<{ accept: string }>();
const files = defineModel<SheetFileInput[]>({ required: true });
const refusal = ref<string>();

function read(file: File): Promise<SheetFileInput> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, contentBase64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** Why the server would refuse these files, so that they need not be sent to find out. */
function whyTooMuch(chosen: File[]): string | undefined {
  if (chosen.length > MOST_FILES) return `You chose ${chosen.length} files, and one import takes up to ${MOST_FILES}.`;
  const bytes = chosen.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MOST_BYTES) return undefined;
  // It is rounded up, so that a size just over the limit does not read as the limit.
  const size = Math.ceil((bytes / MIB) * 10) / 10;
  const subject = chosen.length === 1 ? `${chosen[0]?.name} is` : `These ${chosen.length} files come to`;
  return `${subject} ${size} MiB, and one import takes up to ${MOST_BYTES / MIB} MiB. Import the rows in parts.`;
}

async function choose(input: HTMLInputElement): Promise<void> {
  const chosen = [...(input.files ?? [])];
  // Otherwise a file that has been mended could not be chosen again.
  input.value = "";
  if (!chosen.length) return;
  files.value = [];
  refusal.value = whyTooMuch(chosen);
  if (refusal.value) return;
  try {
    files.value = await Promise.all(chosen.map(read));
  } catch (error) {
    refusal.value = (error as Error).message;
  }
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
  <p v-if="files.length" class="text-sm wrap-anywhere">{{ files.map(({ name }) => name).join(", ") }}</p>
  <p v-else-if="!refusal" class="text-sm">
    CSV, TSV or xlsx: up to {{ MOST_FILES }} files, and {{ MOST_BYTES / MIB }} MiB in all. Choose them all at once.
  </p>
  <ProblemList :problems="refusal ? [{ message: refusal }] : []" />
</template>

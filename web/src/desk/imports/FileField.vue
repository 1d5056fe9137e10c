<script setup lang="ts">
// Takes the files of an import, chosen or dropped.
import { FileSpreadsheet, FileUp, X } from "@lucide/vue";
import { ref, useTemplateRef } from "vue";
import ProblemList from "@/ui/ProblemList.vue";
import type { ChosenFile } from "./importer";

const MOST_FILES = 10;
const MIB = 2 ** 20;
/** This is the server's limit on all the files of one import. */
const MOST_BYTES = 8 * MIB;

defineProps<{ accept: string }>();
const files = defineModel<ChosenFile[]>({ required: true });
const chooser = useTemplateRef("chooser");
const refusal = ref<string>();
const isDraggedOver = ref(false);

function read(file: File): Promise<ChosenFile> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () =>
      resolve({ name: file.name, size: file.size, contentBase64: String(reader.result).split(",")[1] ?? "" });
    reader.onerror = () => reject(new Error(`${file.name} could not be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

/** Says why the server would refuse these files, so that they need not be sent to find out. */
function whyTooMuch(chosen: (File | ChosenFile)[]): string | undefined {
  if (chosen.length > MOST_FILES) return `That makes ${chosen.length} files, and one import takes up to ${MOST_FILES}.`;
  const bytes = chosen.reduce((sum, { size }) => sum + size, 0);
  if (bytes <= MOST_BYTES) return undefined;
  // It is rounded up, so that a size just over the limit does not read as the limit.
  const size = Math.ceil((bytes / MIB) * 10) / 10;
  const subject = chosen.length === 1 ? `${chosen[0]?.name} is` : `These ${chosen.length} files come to`;
  return `${subject} ${size} MiB, and one import takes up to ${MOST_BYTES / MIB} MiB. Import the rows in parts.`;
}

/** A file takes the place of one with its name, so a mended sheet need only be chosen again. */
async function add(added: File[]): Promise<void> {
  if (!added.length) return;
  const others = () => files.value.filter((file) => !added.some(({ name }) => name === file.name));
  refusal.value = whyTooMuch([...others(), ...added]);
  if (refusal.value) return;
  try {
    const loaded = await Promise.all(added.map(read));
    files.value = [...others(), ...loaded];
  } catch (error) {
    refusal.value = (error as Error).message;
  }
}

function addChosen(input: HTMLInputElement): void {
  add([...(input.files ?? [])]);
  // Without this, a file that has been mended could not be chosen again.
  input.value = "";
}

function addDropped(event: DragEvent): void {
  isDraggedOver.value = false;
  add([...(event.dataTransfer?.files ?? [])]);
}

function remove(file: ChosenFile): void {
  files.value = files.value.filter((other) => other !== file);
  refusal.value = undefined;
  // The button that had the focus goes with its file.
  chooser.value?.focus();
}
</script>

<template>
  <label
    class="relative flex flex-wrap items-center justify-center gap-x-4 gap-y-2 rounded-xl border-2 border-dashed p-4 text-center outline-offset-2 outline-ink has-focus-visible:outline-2"
    :class="isDraggedOver ? 'border-brand-ink bg-subtle' : 'border-line hover:border-edge'"
    @dragover.prevent="isDraggedOver = true"
    @dragleave="isDraggedOver = false"
    @drop.prevent="addDropped"
  >
    <span class="button"><FileUp class="size-5" />Choose files</span>
    <span class="note">
      or drop them here. CSV, TSV or xlsx: up to {{ MOST_FILES }} files, and {{ MOST_BYTES / MIB }} MiB in all.
    </span>
    <input
      ref="chooser"
      type="file"
      multiple
      :accept
      class="absolute inset-0 size-full cursor-pointer opacity-0"
      @change="addChosen($event.target as HTMLInputElement)"
    />
  </label>
  <ul v-if="files.length" aria-label="Files" class="flex flex-wrap gap-2">
    <li
      v-for="(file, index) in files"
      :key="index"
      class="flex min-w-0 items-center gap-2 rounded-lg bg-subtle pl-3 text-sm font-semibold"
    >
      <FileSpreadsheet class="size-4 shrink-0 text-muted" />
      <span class="min-w-0 wrap-anywhere">{{ file.name }}</span>
      <button type="button" class="button plain shrink-0" :aria-label="`Remove ${file.name}`" @click="remove(file)">
        <X class="size-4" />
      </button>
    </li>
  </ul>
  <ProblemList :problems="refusal ? [{ message: refusal }] : []" />
</template>

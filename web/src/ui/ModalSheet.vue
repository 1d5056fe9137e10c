<script setup lang="ts">
// Shows its slot in a dialog over the page, for as long as it is mounted.
import { X } from "@lucide/vue";
import { onBeforeUnmount, onMounted, provide, useId, useTemplateRef } from "vue";
import { IS_IN_SHEET } from "@/visit";
import { closeOnBack } from "./sheets";

defineProps<{ title: string; isWide?: boolean }>();
const emit = defineEmits<{ close: [] }>();
const dialog = useTemplateRef("dialog");
const titleId = useId();

provide(IS_IN_SHEET, true);
closeOnBack(() => emit("close"));
onMounted(() => dialog.value?.showModal());
// Only closing the dialog gives the focus back to what opened it.
onBeforeUnmount(() => dialog.value?.close());

function onClosed(): void {
  // The event also follows the unmounting, when nobody needs to be told.
  if (dialog.value) emit("close");
}
</script>

<template>
  <dialog
    ref="dialog"
    :aria-labelledby="titleId"
    class="mx-auto mt-auto max-h-[90dvh] w-full max-w-none scroll-pt-16 scroll-pb-4 overscroll-contain rounded-t-2xl bg-paper text-left text-base font-normal text-ink ring-1 ring-rim backdrop:bg-scrim sm:my-auto sm:rounded-2xl"
    :class="isWide ? 'sm:max-w-5xl' : 'sm:max-w-lg'"
    @cancel.self.prevent="emit('close')"
    @close="onClosed"
    @mousedown.self="emit('close')"
  >
    <div class="sticky top-0 z-10 flex items-center bg-paper py-1 pr-1 pl-4">
      <h2 :id="titleId" class="heading flex-1">{{ title }}</h2>
      <button type="button" class="button plain" aria-label="Close" @click="emit('close')"><X /></button>
    </div>
    <div class="flex flex-col gap-3 px-4 pt-1 pb-[max(1rem,env(safe-area-inset-bottom))]"><slot /></div>
  </dialog>
</template>

<script setup lang="ts">
// Edits a league's TOML file, with the server's objections by line and key.
import { computed, useId, useTemplateRef } from "vue";
import type { Problem } from "@/api/action";
import { revealProblems } from "@/ui/reveal";

/** This many lines stay in view above a line that is gone to. */
const LINES_ABOVE = 3;

const { problems } = defineProps<{ problems: Problem[] }>();
const source = defineModel<string>({ required: true });
const id = useId();
const frame = useTemplateRef("frame");
const text = useTemplateRef("text");
const lines = computed(() => source.value.split("\n"));
const isWrong = (line: number): boolean => problems.some((problem) => problem.line === line);

revealProblems(useTemplateRef("objections"), () => problems);

function goTo(line: number): void {
  if (!frame.value || !text.value) return;
  const start = lines.value.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  text.value.focus({ preventScroll: true });
  text.value.setSelectionRange(start, start + (lines.value[line - 1]?.length ?? 0));
  frame.value.scrollTop = (line - 1 - LINES_ABOVE) * parseFloat(getComputedStyle(text.value).lineHeight);
  frame.value.scrollIntoView({ block: "nearest" });
}
</script>

<template>
  <div class="flex flex-col gap-1">
    <label :for="id" class="text-sm font-semibold">Rules, as TOML</label>
    <!-- The frame scrolls, and not the text, so that each number stays beside its line. -->
    <div
      ref="frame"
      class="max-h-[42dvh] overflow-y-auto rounded-lg border border-edge bg-surface font-mono leading-6 outline-offset-2 outline-ink focus-within:outline-2 md:max-h-[50dvh] md:text-sm md:leading-6"
    >
      <div class="flex">
        <div aria-hidden="true" class="shrink-0 bg-paper text-right text-xs leading-6 text-muted select-none">
          <div
            v-for="line in lines.length"
            :key="line"
            class="px-2"
            :class="{ 'bg-bad-fill font-bold text-white': isWrong(line) }"
          >
            {{ line }}
          </div>
        </div>
        <textarea
          :id
          ref="text"
          v-model="source"
          :rows="lines.length + 1"
          wrap="off"
          spellcheck="false"
          autocapitalize="none"
          autocomplete="off"
          :aria-invalid="problems.some(({ line }) => line)"
          class="min-w-0 flex-1 resize-none overflow-y-hidden px-2 ring-0 outline-none"
        />
      </div>
    </div>
  </div>
  <div
    v-if="problems.length"
    ref="objections"
    role="alert"
    class="divide-y divide-bad/30 rounded-lg border border-bad bg-bad-wash px-3 text-sm text-bad"
  >
    <div
      v-for="({ line, message }, index) in problems"
      :key="index"
      class="flex min-h-11 flex-wrap items-center gap-x-3"
    >
      <p class="min-w-0 grow basis-56 py-1">{{ message }}</p>
      <button v-if="line" type="button" class="link shrink-0 text-bad" @click="goTo(line)">
        Go to line {{ line }}
      </button>
    </div>
  </div>
</template>

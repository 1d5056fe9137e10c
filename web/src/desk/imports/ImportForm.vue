<script setup lang="ts">
// Lays out an import: its files, settings, plan and result.
import { computed, provide } from "vue";
import { PROBLEMS } from "@/ui/fields";
import FileField from "./FileField.vue";
import ImportBar from "./ImportBar.vue";
import type { Importer } from "./importer";
import ImportResult from "./ImportResult.vue";
import PlanPreview from "./PlanPreview.vue";
import { holdFocusInPlace } from "./scrolling";

const { importer } = defineProps<{ title: string; accept: string; importer: Importer }>();
provide(
  PROBLEMS,
  computed(() => importer.planning.problems),
);
holdFocusInPlace(() => importer.report);
</script>

<template>
  <section :aria-label="title" class="panel flex flex-col gap-3">
    <!-- The scroll margin keeps a focused control from hiding behind the bar. -->
    <div class="flex flex-col gap-3 **:scroll-mb-16" :inert="importer.importing.isBusy">
      <div class="flex items-center justify-between gap-3">
        <h2 class="heading">{{ title }}</h2>
        <button
          v-if="importer.files.length"
          type="button"
          class="link -my-3 shrink-0 text-sm"
          @click="importer.startOver()"
        >
          Start over
        </button>
      </div>
      <p class="note"><slot name="about" /></p>
      <FileField :model-value="importer.files" :accept @update:model-value="importer.setFiles" />
      <slot v-if="importer.files.length" />
      <PlanPreview
        v-if="importer.report"
        :report="importer.report"
        :skip-bad-rows="importer.skipBadRows"
        @update:skip-bad-rows="importer.setSkipBadRows"
      />
    </div>
    <ImportBar v-if="importer.files.length" :importer />
    <ImportResult v-else-if="importer.imported" :report="importer.imported"><slot name="done" /></ImportResult>
  </section>
</template>

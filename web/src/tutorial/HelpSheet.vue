<script setup lang="ts">
// Shows the help topics in a sheet, one at a time.
import { ChevronRight } from "@lucide/vue";
import { computed, ref, useTemplateRef, watch } from "vue";
import { HelpDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { useTelemetry } from "@/telemetry/store";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import HelpText from "./HelpText.vue";

/** Without a first topic, it opens on the list of them all. */
const { first = undefined } = defineProps<{ first?: string }>();
defineEmits<{ close: [] }>();
const load = useLoad(HelpDocument, () => ({}));
const telemetry = useTelemetry();
const page = useTemplateRef("page");
const shown = ref(first);
const topic = computed(() => load.data?.helpTopics.find(({ key }) => key === shown.value));
watch(
  shown,
  (key) => {
    if (key) telemetry.track("help_opened", key);
  },
  { immediate: true },
);
// The button that was pressed has gone, and the next page must be read from its top.
watch(
  shown,
  () => {
    page.value?.focus({ preventScroll: true });
    page.value?.closest("dialog")?.scrollTo({ top: 0 });
  },
  { flush: "post" },
);
</script>

<template>
  <ModalSheet :title="topic?.title ?? 'Help'" @close="$emit('close')">
    <LoadState :of="load">
      <div ref="page" tabindex="-1">
        <template v-if="topic">
          <HelpText :text="topic.text" />
          <div class="mt-2 flex flex-wrap items-center gap-x-4">
            <span class="note">See also</span>
            <button v-for="{ key, title } in topic.related" :key class="link" @click="shown = key">{{ title }}</button>
            <button class="link" @click="shown = undefined">All topics</button>
          </div>
        </template>
        <ul v-else aria-label="Topics" class="rows">
          <li v-for="{ key, title } in load.data?.helpTopics" :key>
            <button class="row min-h-11 justify-between font-semibold" @click="shown = key">
              {{ title }}<ChevronRight class="size-4 shrink-0 text-muted" />
            </button>
          </li>
        </ul>
      </div>
    </LoadState>
  </ModalSheet>
</template>

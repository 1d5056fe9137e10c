<script setup lang="ts">
import { computed, ref, watch } from "vue";
import { HelpDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import { useTelemetry } from "@/telemetry/store";
import LoadState from "@/ui/LoadState.vue";
import ModalSheet from "@/ui/ModalSheet.vue";

const { first } = defineProps<{ first: string }>();
defineEmits<{ close: [] }>();
const [load, telemetry, shown] = [useLoad(HelpDocument, () => ({})), useTelemetry(), ref(first)];
const topic = computed(() => load.data?.helpTopics.find(({ key }) => key === shown.value));
watch(shown, (key) => telemetry.track("help_opened", key), { immediate: true });
</script>

<template>
  <ModalSheet :title="topic?.title ?? 'Help'" @close="$emit('close')">
    <LoadState :of="load" :empty="!topic && 'There is no help on this.'">
      <p aria-live="polite">{{ topic?.text }}</p>
      <div class="flex flex-wrap items-center gap-x-4">
        <span class="note">See also</span>
        <button v-for="({ key, title }, index) in topic?.related" :key="index" class="link" @click="shown = key">
          {{ title }}
        </button>
      </div>
    </LoadState>
  </ModalSheet>
</template>

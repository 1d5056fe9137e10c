<script setup lang="ts">
// Shows a secret that the server gives only once. It is no sheet, since a stray tap would close that and lose it.
import { onMounted, useTemplateRef } from "vue";
import CopyText from "./CopyText.vue";

defineProps<{ title: string; secret: string }>();
defineEmits<{ done: [] }>();
const panel = useTemplateRef("panel");
onMounted(() => panel.value?.focus());
</script>

<template>
  <section ref="panel" :aria-label="title" tabindex="-1" class="panel flex flex-col gap-3 border-2 border-accent">
    <h2 class="heading">{{ title }}</h2>
    <p class="font-semibold">Copy it now. It is not shown again.</p>
    <CopyText label="Secret" :text="secret" />
    <p class="note"><slot /></p>
    <button type="button" class="button primary" @click="$emit('done')">I have saved it</button>
  </section>
</template>

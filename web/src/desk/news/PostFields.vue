<script setup lang="ts">
// Asks for a post's headline and text, and whether it is pinned.
import { useId } from "vue";
import CheckField from "@/ui/CheckField.vue";
import TextField from "@/ui/TextField.vue";

const headline = defineModel<string>("headline", { required: true });
const text = defineModel<string>("text", { required: true });
const isPinned = defineModel<boolean>("isPinned", { required: true });
const textId = useId();
</script>

<template>
  <TextField v-model="headline" label="Headline" name="headline" required maxlength="120" autocomplete="off" />
  <div class="flex flex-col gap-1">
    <label :for="textId" class="text-sm font-semibold">Text</label>
    <textarea :id="textId" v-model="text" name="text" rows="6" maxlength="5000" class="input py-2" />
  </div>
  <CheckField v-model="isPinned">Pin it to the top of the news</CheckField>
</template>

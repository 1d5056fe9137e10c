<script setup lang="ts">
// Asks for a username, and offers those that contain what was typed. In a list of names, it completes the last.
import { computed } from "vue";
import { FindUsersDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import TextField from "@/ui/TextField.vue";
import { afterTypingPause } from "@/ui/typing";

const LONGEST_USERNAME = 32;
const LAST_NAME = /[^\s,]*$/;

defineProps<{ label: string; name: string; hint: string; required?: boolean }>();
const text = defineModel<string>({ required: true });
const part = afterTypingPause(() => LAST_NAME.exec(text.value)?.[0].slice(0, LONGEST_USERNAME) ?? "");
const load = useLoad(FindUsersDocument, () => (part.value ? { search: part.value } : undefined));
const found = computed(() => (part.value ? load.data?.userSearch : undefined));

function pick(username: string): void {
  text.value = text.value.replace(LAST_NAME, () => username);
}
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <TextField v-model="text" :label :name :hint :required autocapitalize="none" autocomplete="off" />
    <!-- The row's height is fixed, so that an answer does not move the form's button under a finger. -->
    <div class="flex h-13 items-center gap-2 overflow-x-auto px-0.5">
      <button
        v-for="{ id, username } in found"
        :key="id"
        type="button"
        class="button shrink-0 px-3"
        @click="pick(username)"
      >
        {{ username }}
      </button>
      <p v-if="!found?.length" class="note">
        {{ found ? "Nobody has such a username." : "Type any part of a username to find it." }}
      </p>
    </div>
  </div>
</template>

<script setup lang="ts">
import { refDebounced } from "@vueuse/core";
import { computed } from "vue";
import { FindUsersDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import TextField from "@/ui/TextField.vue";

const LONGEST_USERNAME = 32;
const LAST_NAME = /[^\s,]*$/;

/** It offers the users whose name has what was typed. In a list of names, it completes the last. */
defineProps<{ label: string; name: string; hint: string; required?: boolean }>();
const text = defineModel<string>({ required: true });
const part = refDebounced(
  computed(() => LAST_NAME.exec(text.value)?.[0].slice(0, LONGEST_USERNAME) ?? ""),
  250,
);
const load = useLoad(FindUsersDocument, () => (part.value ? { search: part.value } : undefined));
const found = computed(() => (part.value ? load.data?.userSearch : undefined));

function pick(username: string): void {
  text.value = text.value.replace(LAST_NAME, () => username);
}
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <TextField v-model="text" :label :name :hint :required autocapitalize="none" autocomplete="off" />
    <!-- Its height is fixed, so that an answer does not move the form's button under a finger. -->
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

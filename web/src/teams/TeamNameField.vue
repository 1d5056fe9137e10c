<script setup lang="ts">
// Asks for a team's name, and warns if the league has a team of that name. Its slot follows the warning.
import { computed } from "vue";
import { TeamsNamedDocument } from "#graphql";
import { useLoad } from "@/api/queries";
import TextField from "@/ui/TextField.vue";
import { afterTypingPause } from "@/ui/typing";

defineOptions({ inheritAttrs: false });
const {
  league,
  fallback = "",
  ownId = undefined,
} = defineProps<{
  label: string;
  /** This is the league's slug. */
  league: string;
  /** The team gets this name if the field is left empty. */
  fallback?: string;
  /** This is the team that is being renamed. */
  ownId?: string;
}>();
const text = defineModel<string>({ required: true });
// The server refuses to look for control characters, which a paste may bring.
const name = afterTypingPause(() => (text.value.trim() || fallback.trim()).replace(/\p{C}/gu, ""));
const load = useLoad(TeamsNamedDocument, () => (name.value ? { league, name: name.value } : undefined));
const namesake = computed(() =>
  name.value ? load.data?.league?.teamsNamed.find(({ id }) => id !== ownId) : undefined,
);
const managers = computed(() => namesake.value?.managers.map(({ username }) => username).join(" and "));
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <TextField v-model="text" :label maxlength="60" autocomplete="off" v-bind="$attrs" />
    <div aria-live="polite">
      <p v-if="namesake" class="rounded-lg bg-highlight p-2 text-sm wrap-anywhere">
        This league already has a team named <b>{{ namesake.name }}</b>,
        {{ managers ? `managed by ${managers}` : "with no manager yet" }}. Another name would be easier to tell apart.
        <slot v-if="!managers" name="unmanaged" />
      </p>
    </div>
  </div>
</template>

<script setup lang="ts">
// Asks for one of a league's settings with the control that suits it, and explains it.
import { computed, useId } from "vue";
import type { SettingFragment } from "#graphql";
import { timeSpan } from "@/format";
import type { Choice } from "@/ui/fields";

const HOUR_SETTINGS = ["draft.quiet_from", "draft.quiet_until", "moves.claims_hour"];
const HOURS = Array.from({ length: 24 }, (_, hour) => ({ value: `${hour}`, label: `${hour}:00` }));

const { setting, problem = undefined } = defineProps<{ setting: SettingFragment; problem?: string }>();
const value = defineModel<string>({ required: true });
const id = useId();
const isNumber = computed(() => setting.kind === "NUMBER" || setting.kind === "LIMIT");
const suggestions = computed(() => (setting.key === "time_zone" ? Intl.supportedValuesOf("timeZone") : undefined));
const options = computed<Choice<string>[] | undefined>(() => {
  if (HOUR_SETTINGS.includes(setting.key)) return HOURS;
  return setting.kind === "CHOICE" ? setting.choices : undefined;
});

/** Says a long time in larger units, since few can read 28,800 seconds at a glance. */
const duration = computed(() => {
  const seconds = Number(value.value);
  return setting.key.endsWith("_seconds") && seconds >= 60 ? timeSpan(seconds) : undefined;
});

const control = computed(() => ({ id, "aria-describedby": `${id}-help`, "aria-invalid": !!problem }));
</script>

<template>
  <div class="flex min-w-0 flex-col gap-1">
    <label v-if="setting.kind === 'SWITCH'" class="-mb-2 flex min-h-11 cursor-pointer items-center gap-3 font-semibold">
      <input
        v-model="value"
        v-bind="control"
        type="checkbox"
        true-value="true"
        false-value="false"
        class="size-5 shrink-0 accent-brand-ink"
      />
      {{ setting.label }}
    </label>
    <template v-else>
      <label :for="id" class="text-sm font-semibold">{{ setting.label }}</label>
      <select v-if="options" v-model="value" v-bind="control" class="input">
        <option v-for="option in options" :key="option.value" :value="option.value">{{ option.label }}</option>
      </select>
      <input v-else-if="setting.kind === 'COLOR'" v-model="value" v-bind="control" type="color" class="input p-1" />
      <div v-else class="flex items-center gap-3">
        <input
          v-model="value"
          v-bind="control"
          type="text"
          class="input"
          :class="{ 'w-32 shrink-0': isNumber }"
          :inputmode="isNumber ? 'numeric' : undefined"
          :placeholder="setting.kind === 'LIMIT' ? 'No limit' : undefined"
          :list="suggestions && `${id}-suggestions`"
          autocomplete="off"
          autocapitalize="none"
        />
        <span v-if="duration" class="text-sm font-semibold">{{ duration }}</span>
      </div>
      <datalist v-if="suggestions" :id="`${id}-suggestions`">
        <option v-for="suggestion in suggestions" :key="suggestion" :value="suggestion" />
      </datalist>
    </template>
    <div :id="`${id}-help`">
      <p v-if="problem" class="text-sm font-semibold text-bad">{{ problem }}</p>
      <p class="note">{{ setting.help }}</p>
    </div>
  </div>
</template>

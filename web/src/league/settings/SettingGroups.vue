<script setup lang="ts">
// Shows a league's settings in folded groups. A group opens by itself when one of its settings is refused.
import { computed } from "vue";
import type { SettingFragment, SettingGroupFragment } from "#graphql";
import type { Problem } from "@/api/action";
import FoldedPart from "@/ui/FoldedPart.vue";
import { type SettingEdits, changedSettings, editedValue } from "./edits";
import SettingField from "./SettingField.vue";

/** These settings mean something in only one format of draft. */
const FORMAT_OF_SETTING: Record<string, string> = { "draft.linear_rounds": "snake", "draft.budget": "auction" };

const {
  groups,
  problems,
  omit = [],
} = defineProps<{
  groups: SettingGroupFragment[];
  problems: Problem[];
  /** The form asks for the settings with these keys elsewhere. */
  omit?: string[];
}>();
const edits = defineModel<SettingEdits>({ required: true });

function problemOf({ key }: SettingFragment): string | undefined {
  return problems.find(({ field }) => field?.includes("settings") && field.includes(key))?.message;
}

function isShown(setting: SettingFragment): boolean {
  if (omit.includes(setting.key)) return false;
  const format = FORMAT_OF_SETTING[setting.key];
  return !format || format === editedValue(groups, edits.value, "draft.format") || !!problemOf(setting);
}

const shownGroups = computed(() =>
  groups.map(({ title, settings }) => ({ title, settings: settings.filter(isShown) })),
);

function describeChanges(group: SettingGroupFragment): string | undefined {
  const { length } = changedSettings([group], edits.value);
  return length ? `${length} changed` : undefined;
}

function edit({ key, value }: SettingFragment, typed: string): void {
  const others = Object.entries(edits.value).filter(([other]) => other !== key);
  edits.value = Object.fromEntries(typed === value ? others : [...others, [key, typed]]);
}
</script>

<template>
  <div class="rows @container **:scroll-mb-24">
    <FoldedPart
      v-for="group in shownGroups"
      :key="group.title"
      :title="group.title"
      :detail="describeChanges(group)"
      :has-problem="group.settings.some(problemOf)"
    >
      <div class="grid grid-cols-1 gap-x-6 gap-y-4 @lg:grid-cols-2">
        <SettingField
          v-for="setting in group.settings"
          :key="setting.key"
          :setting
          :problem="problemOf(setting)"
          :model-value="edits[setting.key] ?? setting.value"
          @update:model-value="edit(setting, $event)"
        />
      </div>
    </FoldedPart>
  </div>
</template>

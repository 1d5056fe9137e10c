<script setup lang="ts">
// Shows a league's settings in folded groups. A group opens by itself when one of its settings is refused.
import { computed, nextTick, useTemplateRef, watch } from "vue";
import type { SettingFragment, SettingGroupFragment } from "#graphql";
import type { Problem } from "@/api/action";
import FoldedPart from "@/ui/FoldedPart.vue";
import { type SettingEdits, changedSettings, editedValue } from "./edits";
import SettingField from "./SettingField.vue";

/** These settings mean something in only one format of draft. */
const FORMAT_OF_SETTING: Record<string, string> = { "draft.linear_rounds": "snake", "draft.budget": "auction" };

const { groups, omit = [] } = defineProps<{
  groups: SettingGroupFragment[];
  /** The form asks for the settings with these keys elsewhere. */
  omit?: string[];
}>();
const edits = defineModel<SettingEdits>({ required: true });
/** A setting's refusal is taken out of this list when the setting is typed over. */
const problems = defineModel<Problem[]>("problems", { required: true });
const list = useTemplateRef("list");

const isAbout = ({ field }: Problem, key: string): boolean => !!field?.includes("settings") && field.includes(key);

function problemOf({ key }: SettingFragment): string | undefined {
  return problems.value.find((problem) => isAbout(problem, key))?.message;
}

async function revealFirstProblem(): Promise<void> {
  await nextTick();
  list.value?.querySelector("[aria-invalid=true]")?.scrollIntoView({ block: "center" });
}

watch(() => problems.value.length > 0, revealFirstProblem, { immediate: true });

function isShown(setting: SettingFragment): boolean {
  if (omit.includes(setting.key)) return false;
  const format = FORMAT_OF_SETTING[setting.key];
  if (!format || setting.key in edits.value || problemOf(setting)) return true;
  return format === editedValue(groups, edits.value, "draft.format");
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
  problems.value = problems.value.filter((problem) => !isAbout(problem, key));
}
</script>

<template>
  <div ref="list" class="rows @container **:scroll-mb-24">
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

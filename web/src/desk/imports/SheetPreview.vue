<script setup lang="ts">
// Shows how one sheet was read, and lets it be ignored.
import { computed } from "vue";
import type { ImportSheetFragment, ImportTableFragment } from "#graphql";
import { countOf } from "@/format";
import CheckField from "@/ui/CheckField.vue";
import { IGNORE, useChoices } from "./choices";
import FoldedPart from "@/ui/FoldedPart.vue";
import TablePreview from "./TablePreview.vue";
import { sheetName, withQuotes } from "./wording";

const READ = "read";
const MOST_TABLES_NAMED = 3;

const { sheet } = defineProps<{ sheet: ImportSheetFragment; startsOpen: boolean }>();
const choices = useChoices();
const name = computed(() => sheetName(sheet.file, sheet.tab));
const isRead = computed({
  get: () => choices.shownAnswer(sheet.key, sheet.isRead ? READ : IGNORE) === READ,
  set: (isOn) => choices.choose([sheet.key], isOn ? READ : IGNORE),
});

function describe({ role, roles, rowCount }: ImportTableFragment): string {
  const label = role === IGNORE ? "Not read" : (roles.find(({ value }) => value === role)?.label ?? role);
  return `${withQuotes(label)}: ${countOf(rowCount, "row")}`;
}

const contents = computed(() => {
  if (!sheet.isRead) return "Not read";
  if (sheet.tables.length > MOST_TABLES_NAMED) return countOf(sheet.tables.length, "table");
  return sheet.tables.map(describe).join(" · ") || "No table to show";
});
</script>

<template>
  <FoldedPart :title="name" :detail="contents" :starts-open :aria-label="name">
    <CheckField v-model="isRead" class="-my-2 self-start text-sm">Read this sheet</CheckField>
    <TablePreview v-for="(table, index) in sheet.tables" :key="index" :table />
  </FoldedPart>
</template>

<script setup lang="ts">
// Shows the first rows of a table, and lets it and its columns be read as something else.
import { CornerDownRight } from "@lucide/vue";
import { computed, useId } from "vue";
import type { ImportTableFragment } from "#graphql";
import { countOf } from "@/format";
import ChoiceSelect from "./ChoiceSelect.vue";
import { IGNORE } from "./choices";
import { withQuotes } from "./wording";

const { table } = defineProps<{ table: ImportTableFragment }>();
const id = useId();
const rows = computed(() =>
  table.firstRow === table.lastRow ? `row ${table.firstRow}` : `rows ${table.firstRow} to ${table.lastRow}`,
);
</script>

<template>
  <div class="flex flex-col gap-2">
    <div class="flex flex-wrap items-center gap-x-3 gap-y-1">
      <label :for="id" class="text-sm font-semibold">The table in {{ rows }} is read as</label>
      <ChoiceSelect :id :choice-key="table.key" :answer="table.role" :options="table.roles" class="sm:w-72" />
    </div>
    <div
      role="group"
      :aria-label="`The table in ${rows}`"
      tabindex="0"
      class="@container relative overflow-x-auto rounded-lg border border-line"
    >
      <table class="w-full text-left text-sm">
        <thead class="bg-paper">
          <tr class="align-top">
            <th scope="col" class="w-px p-2 font-normal text-muted">Row</th>
            <th v-for="column in table.columns" :key="column.letters" scope="col" class="p-2 whitespace-nowrap">
              <span class="mr-1 font-normal text-muted">{{ column.letters }}</span> {{ column.title }}
              <ChoiceSelect
                v-if="table.columnRoles.length"
                :choice-key="column.key"
                :answer="column.role"
                :options="table.columnRoles"
                :aria-label="`Column ${column.letters} (${column.title || 'no title'}) is read as`"
                class="mt-1 block w-36 px-2"
              />
            </th>
          </tr>
        </thead>
        <tbody v-for="row in table.sample" :key="row.number" class="border-t border-line">
          <tr>
            <th scope="row" class="px-2 py-1 font-normal text-muted tabular-nums">{{ row.number }}</th>
            <td
              v-for="(column, index) in table.columns"
              :key="column.letters"
              class="px-2 py-1 whitespace-nowrap"
              :class="column.role === IGNORE ? 'text-muted italic' : 'font-semibold'"
            >
              {{ row.cells[index] }}
            </td>
          </tr>
          <tr v-if="row.meaning">
            <td :colspan="table.columns.length + 1" class="p-0">
              <!-- The row's meaning stays in sight while the columns scroll sideways. -->
              <p class="sticky left-0 flex w-[100cqw] gap-1.5 px-2 pb-1.5 text-muted">
                <CornerDownRight class="mt-0.5 size-3.5 shrink-0" />{{ withQuotes(row.meaning) }}
              </p>
            </td>
          </tr>
        </tbody>
      </table>
    </div>
    <p v-if="table.rowCount > table.sample.length" class="note">
      And {{ countOf(table.rowCount - table.sample.length, "more row") }}.
    </p>
  </div>
</template>

<script setup lang="ts" generic="Row extends { id: string; stats: unknown; startsGroup?: boolean }">
// Draws lines of stats. On a narrow screen the figures scroll past the names, which its slot draws.
import { ChevronDown, ChevronUp } from "@lucide/vue";
import { onMounted, useTemplateRef } from "vue";
import type { SortDirection, StatColumn } from "#graphql";
import type { Column } from "./columns";

const { sort = undefined } = defineProps<{
  label: string;
  nameHeading: string;
  columns: Column<Row["stats"]>[];
  rows: Row[];
  total?: { label: string; stats: Row["stats"] };
  /** With this, the headings are buttons that sort. */
  sort?: { by: StatColumn; direction: SortDirection };
}>();
defineEmits<{ sort: [StatColumn] }>();
const scroller = useTemplateRef("scroller");

/** These sum a line up, so they are in bold. */
const KEY_COLUMNS = ["OPS", "ERA"];

const isSorted = ({ sortBy }: Column<Row["stats"]>): boolean => !!sort && sortBy === sort.by;
const isBold = (column: Column<Row["stats"]>): boolean =>
  sort ? isSorted(column) : KEY_COLUMNS.includes(column.label);

function ariaSort(column: Column<Row["stats"]>): "ascending" | "descending" | undefined {
  if (!isSorted(column)) return undefined;
  return sort?.direction === "ASCENDING" ? "ascending" : "descending";
}

// On a phone, the column that explains the order would otherwise be out of sight.
onMounted(() => {
  const heading = scroller.value?.querySelector<HTMLElement>("[aria-sort]");
  if (!heading || !scroller.value) return;
  scroller.value.scrollLeft = heading.offsetLeft + heading.offsetWidth - scroller.value.clientWidth;
});
</script>

<template>
  <div
    ref="scroller"
    role="group"
    :aria-label="label"
    tabindex="0"
    class="relative isolate overflow-x-auto rounded-xl border border-line bg-surface"
  >
    <table
      :aria-label="label"
      class="w-full border-separate border-spacing-0 text-right text-sm whitespace-nowrap tabular-nums"
    >
      <thead class="text-xs text-muted">
        <tr class="bg-subtle">
          <th scope="col" class="name py-2 font-semibold">{{ nameHeading }}</th>
          <th
            v-for="column in columns"
            :key="column.label"
            scope="col"
            :aria-sort="ariaSort(column)"
            class="font-semibold aria-[sort]:text-ink"
            :class="{ figure: !sort || !column.sortBy }"
          >
            <button
              v-if="sort && column.sortBy"
              type="button"
              :title="column.title"
              class="figure flex min-h-11 w-full min-w-11 items-center justify-end -outline-offset-2 hover:text-ink hover:underline"
              @click="$emit('sort', column.sortBy)"
            >
              <component
                :is="sort.direction === 'ASCENDING' ? ChevronUp : ChevronDown"
                v-if="isSorted(column)"
                class="size-3.5"
              />
              {{ column.label }}
            </button>
            <abbr v-else :title="column.title" class="no-underline">{{ column.label }}</abbr>
          </th>
        </tr>
      </thead>
      <tbody>
        <tr
          v-for="row in rows"
          :key="row.id"
          class="bg-surface *:border-t hover:bg-subtle"
          :class="row.startsGroup ? '*:border-edge' : '*:border-line'"
        >
          <th scope="row" class="name font-normal"><slot :row /></th>
          <td
            v-for="column in columns"
            :key="column.label"
            class="figure py-1.5"
            :class="{
              'font-bold': isBold(column),
              'bg-highlight/60': isSorted(column),
              'text-muted': column.text(row.stats) === '0',
            }"
          >
            {{ column.text(row.stats) }}
          </td>
        </tr>
      </tbody>
      <tfoot v-if="total">
        <tr class="bg-subtle font-bold *:border-t *:border-edge">
          <th scope="row" class="name py-2">{{ total.label }}</th>
          <td v-for="column in columns" :key="column.label" class="figure">{{ column.text(total.stats) }}</td>
        </tr>
      </tfoot>
    </table>
  </div>
</template>

<style scoped>
.name {
  position: sticky;
  left: 0;
  z-index: 1;
  width: 16%;
  padding-inline: 0.75rem 0.5rem;
  text-align: left;
  background-color: inherit;
  box-shadow: 1px 0 var(--color-line);
}
.figure {
  padding-inline: 0.5rem;
}
tr > .figure:last-child,
th:last-child > .figure {
  padding-right: 0.75rem;
}
</style>

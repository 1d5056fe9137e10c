<script setup lang="ts">
// Lists the changes of a plan, grouped by kind or by team.
import { computed, ref } from "vue";
import type { ImportChangeFragment, ImportChangeKind, ImportPlanFragment } from "#graphql";
import { countOf, enumLabel, formatNumber } from "@/format";
import { groupBy } from "@/lists";
import RadioRow from "@/ui/RadioRow.vue";
import FoldedPart from "@/ui/FoldedPart.vue";
import ShortList from "./ShortList.vue";
import { withQuotes } from "./wording";

/** The kinds of change are listed in this order. */
const KINDS: Record<ImportChangeKind, string> = {
  CARD_SET: "Card set",
  TEAM_MADE: "New teams",
  TEAM_MATCHED: "Teams matched",
  DIVISION: "Divisions",
  MANAGER: "GMs",
  COINS: "Coins",
  RATING: "Ratings",
  CARD_MOVED: "Cards moved",
  CARD_GIVEN: "Cards given",
  DECK: "Decks",
  SEASON: "Season",
  FIXTURE: "Games",
  RESULT: "Results",
  CARD_UPDATED: "Changed cards",
  CARD_ADDED: "New cards",
  KEPT: "Kept, though the sheets differ",
};
const KIND_ORDER = Object.keys(KINDS);
const GROUPINGS = [
  { value: false, label: "Kind" },
  { value: true, label: "Team or season" },
];

const { plan } = defineProps<{ plan: ImportPlanFragment }>();
const wantsBySubject = ref(false);
const hasSeveralSubjects = computed(() => plan.changes.some(({ subject }) => subject !== plan.changes[0]?.subject));
const isBySubject = computed(() => wantsBySubject.value && hasSeveralSubjects.value);

function byKind(changes: ImportChangeFragment[]) {
  const sorted = changes.toSorted((one, other) => KIND_ORDER.indexOf(one.kind) - KIND_ORDER.indexOf(other.kind));
  return [...groupBy(sorted, ({ kind }) => KINDS[kind] ?? enumLabel(kind))];
}

const groups = computed(() => {
  if (!isBySubject.value) {
    return byKind(plan.changes).map(([title, changes]) => ({ title, changes, detail: formatNumber(changes.length) }));
  }
  const bySubject = groupBy(plan.changes, ({ subject }) => subject);
  return [...bySubject].map(([title, changes]) => ({ title, changes, detail: countOf(changes.length, "change") }));
});

/** Under a kind's heading, a sentence that does not name its team would not say whose change it is. */
function needsSubject({ subject, description }: ImportChangeFragment): boolean {
  return hasSeveralSubjects.value && !isBySubject.value && !description.includes(subject);
}
</script>

<template>
  <RadioRow
    v-if="hasSeveralSubjects"
    v-model="wantsBySubject"
    label="Group the changes by"
    :options="GROUPINGS"
    class="max-w-sm"
  />
  <ShortList
    v-if="groups.length"
    v-slot="{ item: group }"
    :items="groups"
    :key-of="({ title }) => title"
    aria-label="Changes"
    class="rows"
  >
    <FoldedPart :title="group.title" :detail="group.detail">
      <ShortList v-slot="{ item }" :items="group.changes" :aria-label="group.title" class="space-y-1 pl-6 text-sm">
        <p>
          <b v-if="needsSubject(item)" class="font-semibold">{{ item.subject }}:</b> {{ withQuotes(item.description) }}
        </p>
      </ShortList>
    </FoldedPart>
  </ShortList>
  <p v-if="plan.changeCount > plan.changes.length" class="note">
    These are the first {{ formatNumber(plan.changes.length) }} of {{ formatNumber(plan.changeCount) }} changes.
  </p>
</template>

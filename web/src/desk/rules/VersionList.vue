<script setup lang="ts">
// Lists the versions of a league's rules, and rolls back to one.
import { shallowRef } from "vue";
import { type LeagueFragment, RollBackRulesDocument, RuleVersionsDocument } from "#graphql";
import { useAction } from "@/api/action";
import { usePages, withNodes } from "@/api/queries";
import { formatDayAndTime } from "@/format";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import PagedList from "@/ui/PagedList.vue";

const { league } = defineProps<{ league: LeagueFragment; current: number }>();
const emit = defineEmits<{ rolledBack: [] }>();
const action = useAction();
const opened = shallowRef<{ number: number; source: string }>();
const versions = usePages(
  RuleVersionsDocument,
  () => ({ league: league.slug }),
  (data) =>
    withNodes(data.league?.versions, (nodes) => nodes.map((version) => ({ ...version, id: `${version.number}` }))),
);

async function rollBack(): Promise<void> {
  if (!opened.value) return;
  const input = { leagueId: league.id, version: opened.value.number };
  if (!(await action.run(RollBackRulesDocument, { input }))) return;
  opened.value = undefined;
  emit("rolledBack");
}
</script>

<template>
  <section aria-label="Versions" class="flex flex-col gap-2">
    <h2 class="heading">Versions</h2>
    <PagedList v-slot="{ item }" :of="versions" empty="The rules have no earlier versions.">
      <button class="row" @click="opened = item">
        <span class="flex-1 *:block"
          ><b>Version {{ item.number }}</b> <span class="note">{{ formatDayAndTime(item.createdAt) }}</span></span
        >
        <span v-if="item.number === Math.max(current, versions.items[0]?.number ?? 0)" class="tag bg-accent"
          >In force</span
        >
      </button>
    </PagedList>
    <ModalSheet v-if="opened" :title="`Version ${opened.number}`" @close="opened = undefined">
      <ConfirmButton
        v-if="opened.number !== versions.items[0]?.number"
        label="Roll back to this"
        question="These rules take effect as a new version. Any edits that you have not applied are lost."
        :action
        :run="rollBack"
      />
      <pre class="panel text-sm wrap-anywhere whitespace-pre-wrap">{{ opened.source }}</pre>
    </ModalSheet>
  </section>
</template>

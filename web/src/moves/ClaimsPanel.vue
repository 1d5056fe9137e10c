<script setup lang="ts">
// Says when claims are settled, ranks the viewer's own, and lets a commissioner settle them now.
import { ClaimsSettleDocument, type FranchiseYearFragment } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { formatDayAndTime } from "@/format";
import { useToasts } from "@/shell/toasts";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import ProblemList from "@/ui/ProblemList.vue";
import RankedList from "@/ui/RankedList.vue";
import type { Claims } from "./claims";

/** A viewer with no team in the league has no `claims`. */
const { leagueId } = defineProps<{ leagueId: string; franchise: FranchiseYearFragment; claims?: Claims }>();
const viewer = useViewer();
const toasts = useToasts();
const ranking = useAction();
const settling = useAction();

async function settle(): Promise<void> {
  if (await settling.run(ClaimsSettleDocument, { leagueId })) toasts.show("The claims are settled.");
}
</script>

<template>
  <section aria-label="Claims" class="flex flex-col gap-2">
    <div class="flex items-center justify-between gap-3">
      <div>
        <h2 class="heading">Claims</h2>
        <p class="text-sm">Next settled {{ formatDayAndTime(franchise.claimsAt) }}</p>
      </div>
      <ConfirmButton
        v-if="viewer.isCommissionerOf(leagueId)"
        label="Settle now"
        question="Every team's claims are settled at once, and players who go unclaimed clear waivers."
        :action="settling"
        :run="settle"
        class="shrink-0"
      />
    </div>
    <LoadState v-if="claims" :of="claims.load">
      <RankedList
        v-if="claims.list.length"
        v-slot="{ item }"
        label="Your claims"
        :items="claims.list"
        :name-of="({ template }) => template.name"
        can-remove
        @change="claims.replace(ranking, $event)"
      >
        <span class="min-w-0 flex-1 leading-tight *:block *:truncate">
          <b>{{ item.template.name }}</b>
          <span class="text-xs text-muted">{{ item.drop ? `Drops ${item.drop.template.name}` : "Drops nobody" }}</span>
        </span>
      </RankedList>
    </LoadState>
    <ProblemList :problems="ranking.problems" />
    <p class="note">
      {{
        franchise.freeAgentsNeedClaims
          ? "Every free agent must be claimed."
          : "A dropped player must be claimed, and any other can be signed at once."
      }}
      Claims are secret. The worst record goes first, and a team that wins one goes to the back.
    </p>
  </section>
</template>

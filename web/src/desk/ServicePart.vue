<script setup lang="ts">
// Shows the state of a league's own service, sets its key and fetches teams from it.
import { computed, ref } from "vue";
import { type LeagueFragment, RetryResultsDocument, SetUpstreamKeyDocument, UpstreamDocument } from "#graphql";
import { useAction } from "@/api/action";
import { poll, useLoad } from "@/api/queries";
import { countOf } from "@/format";
import SyncForm from "@/league/SyncForm.vue";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import LoadState from "@/ui/LoadState.vue";
import TextField from "@/ui/TextField.vue";

const { league } = defineProps<{ league: LeagueFragment }>();
const toasts = useToasts();
const savingKey = useAction();
const removing = useAction();
const retrying = useAction();
const key = ref("");
const load = useLoad(UpstreamDocument, () => ({ league: league.slug }));
const upstream = computed(() => load.data?.league?.upstream);
poll(load, 10);

async function setKey(): Promise<void> {
  if (!(await savingKey.run(SetUpstreamKeyDocument, { input: { leagueId: league.id, key: key.value } }))) return;
  key.value = "";
  toasts.show("The key is saved.");
}

async function removeKey(): Promise<void> {
  await removing.run(SetUpstreamKeyDocument, { input: { leagueId: league.id, key: null } });
}

async function retry(): Promise<void> {
  if (await retrying.run(RetryResultsDocument, { input: { leagueId: league.id } })) {
    toasts.show("They are being sent again.");
  }
}
</script>

<template>
  <LoadState
    :of="load"
    :empty="
      !upstream &&
      'This league has no service of its own. To take teams from one, give its address as url under [upstream] in the rules.'
    "
  >
    <div v-if="upstream" class="grid grid-cols-1 items-start gap-4 md:grid-cols-3">
      <section class="panel flex flex-col gap-3">
        <h2 class="heading">The league's own service</h2>
        <p class="font-mono text-sm">{{ upstream.url }}</p>
        <p role="status">
          {{
            upstream.undeliveredResults
              ? `Not delivered to it yet: ${countOf(upstream.undeliveredResults, "game result")}.`
              : "No game result is waiting to be delivered to it."
          }}
        </p>
        <p v-if="upstream.lastError" class="text-sm text-bad">{{ upstream.lastError }}</p>
        <ActionForm v-if="upstream.undeliveredResults" :action="retrying" button="Send them again" @submit="retry" />
      </section>
      <section class="panel flex flex-col gap-3">
        <h2 class="heading">Key</h2>
        <ActionForm :action="savingKey" button="Save the key" @submit="setKey">
          <TextField
            v-model="key"
            label="New key"
            name="key"
            type="password"
            required
            autocomplete="new-password"
            :hint="upstream.hasKey ? 'A key is saved. It is never shown again.' : 'No key is saved.'"
          />
        </ActionForm>
        <ConfirmButton
          v-if="upstream.hasKey"
          label="Remove the key"
          question="Requests to the league's service will be sent without a key."
          :action="removing"
          :run="removeKey"
          is-dangerous
        />
      </section>
      <section class="panel flex flex-col gap-3">
        <h2 class="heading">Fetch a team</h2>
        <SyncForm :league-id="league.id" @fetched="toasts.show(`Fetched ${$event.name}.`, `/teams/${$event.id}`)" />
      </section>
    </div>
  </LoadState>
</template>

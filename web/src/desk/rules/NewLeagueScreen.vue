<script setup lang="ts">
import { ref } from "vue";
import { useRouter } from "vue-router";
import { CreateLeagueDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useLeague, useSite } from "@/league/store";
import EmptyState from "@/ui/EmptyState.vue";
import RulesField from "./RulesField.vue";

const [viewer, site, router, action] = [useViewer(), useSite(), useRouter(), useAction()];
const source = ref(`format = 1
slug = "my-league"
name = "My League"
card_set = "${useLeague().cardSet.slug}"

[membership]
admission = "invitation" # or "open"
`);

async function create(): Promise<void> {
  const league = (await action.run(CreateLeagueDocument, { input: { source: source.value } }))?.league;
  if (!league) return;
  await Promise.all([site.load.reload(), viewer.load.reload()]);
  await router.push(`/desk/${league.slug}/rules`);
}
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">New league</h1>
    <form v-if="viewer.user?.isAdmin" class="flex flex-col gap-3" @submit.prevent="create">
      <p class="note">A rule that is left out has its usual value. The slug cannot be changed later.</p>
      <RulesField v-model="source" :problems="action.problems" />
      <button class="button primary" :aria-disabled="action.isBusy">Create the league</button>
    </form>
    <EmptyState v-else text="Only an admin of this server can create a league." />
  </div>
</template>

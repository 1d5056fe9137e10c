<script setup lang="ts">
// Lets an admin create a league from a file of rules.
import { computed, ref } from "vue";
import { useRouter } from "vue-router";
import { CreateLeagueDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import { discardDraft, keepDraft } from "@/drafts";
import { useLeague } from "@/league/store";
import EmptyState from "@/ui/EmptyState.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import RulesField from "./RulesField.vue";

const GAMES_REQUIRED = /^(games_required *= *)(\d*)/m;

const viewer = useViewer();
const router = useRouter();
const action = useAction();
const source = ref(`format = 1
slug = "my-league"
name = "My League"
card_set = "${useLeague().cardSet.slug}"

[membership]
admission = "invitation" # or "open"

[game]
misplays = true # errors, hit batsmen, wild pitches, passed balls and balks
era = true # the card set's own numbers for steals and other contests
icons = false

[market]
games_required = 3
`);
keepDraft("new league", { source });

/** The field edits the line in the text, which stays the one thing that is sent. */
const gamesRequired = computed<NumberFieldValue | undefined>({
  get() {
    const digits = GAMES_REQUIRED.exec(source.value)?.[2];
    return digits ? Number(digits) : digits;
  },
  set(typed) {
    source.value = source.value.replace(GAMES_REQUIRED, (_, key) => `${key}${wholeNumber(typed ?? "") ?? ""}`);
  },
});

async function create(): Promise<void> {
  const result = await action.run(CreateLeagueDocument, { input: { source: source.value } });
  if (!result?.league) return;
  discardDraft("new league");
  // The desk needs to know of the new league, and that the viewer runs it.
  await untilFresh();
  await router.push(`/desk/${result.league.slug}/rules`);
}
</script>

<template>
  <div class="mx-auto flex w-full max-w-2xl flex-col gap-4">
    <h1 class="title">New league</h1>
    <form v-if="viewer.user?.isAdmin" class="flex flex-col gap-3" @submit.prevent="create">
      <p class="note">
        A rule that is left out has its default value. The slug is the league's short name in links, and cannot be
        changed later.
      </p>
      <TextField
        v-if="gamesRequired !== undefined"
        v-model="gamesRequired"
        label="Games before a team can buy, sell or trade"
        hint="This makes it harder to sign up a second account just to hand over its starting coins. With 0, there is no wait."
        type="number"
        min="0"
        required
      />
      <RulesField v-model="source" :problems="action.problems" />
      <button class="button primary" :aria-disabled="action.isBusy">Create the league</button>
    </form>
    <EmptyState v-else text="Only an admin of this server can create a league." />
  </div>
</template>

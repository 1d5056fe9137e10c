<script setup lang="ts">
// Has all that a commissioner can do to a team, on the team's page.
import { computed, ref, shallowRef } from "vue";
import {
  type CardFragment,
  GrantCoinsDocument,
  GrantPacksDocument,
  MoveCardsDocument,
  type PackKind,
  ReplaceManagersDocument,
  type TeamQuery,
} from "#graphql";
import { useAction } from "@/api/action";
import { useSite } from "@/league/store";
import DeckWarning from "@/teams/DeckWarning.vue";
import type { NamedTeam } from "@/teams/TeamPicker.vue";
import UsernameField from "@/teams/UsernameField.vue";
import { choices } from "@/ui/fields";
import RadioRow from "@/ui/RadioRow.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import TextField from "@/ui/TextField.vue";
import { type NumberFieldValue, wholeNumber } from "@/ui/typing";
import CardsField from "./CardsField.vue";
import TeamChanges from "./TeamChanges.vue";
import TeamField from "./TeamField.vue";

const PACKS = choices<PackKind>({ STANDARD: "Standard", PREMIUM: "Premium" });

const { team } = defineProps<{ team: NonNullable<TeamQuery["team"]> }>();
const site = useSite();
const action = useAction();
const teamId = team.id;
const league = computed(() => site.leagueById(team.league.id));
const isFranchise = team.league.kind === "FRANCHISE";
const usernames = ref("");
const discordIds = ref("");
const cards = shallowRef<CardFragment[]>([]);
const receiver = shallowRef<NamedTeam>();
const coins = ref<NumberFieldValue>("");
const packs = ref<NumberFieldValue>(1);
const kind = ref<PackKind>("STANDARD");
const splitList = (text: string): string[] => text.match(/[^\s,]+/g) ?? [];

const replace = (reason: string) =>
  action.run(ReplaceManagersDocument, {
    input: { teamId, usernames: splitList(usernames.value), discordIds: splitList(discordIds.value), reason },
  });
const grantCoins = (reason: string) =>
  action.run(GrantCoinsDocument, {
    input: action.withIdempotencyKey({ teamId, amount: wholeNumber(coins.value) ?? 0, reason }),
  });
const grantPacks = (reason: string) =>
  action.run(GrantPacksDocument, {
    input: action.withIdempotencyKey({ teamId, kind: kind.value, count: wholeNumber(packs.value) ?? 0, reason }),
  });

async function move(reason: string): Promise<void> {
  if (!receiver.value || !cards.value.length) {
    action.problems = [{ message: "Pick the cards, and the team that gets them." }];
    return;
  }
  const input = { teamId: receiver.value.id, cardIds: cards.value.map(({ id }) => id), reason };
  if (await action.run(MoveCardsDocument, { input })) cards.value = [];
}
</script>

<template>
  <section class="panel flex flex-col gap-3">
    <h2 class="heading">As commissioner</h2>
    <div class="grid grid-cols-2 gap-2">
      <ReasonButton label="Replace the GMs" done="The GMs are replaced." :action :run="replace">
        <p class="note">
          Name the one or two people who are to manage {{ team.name }}, by username or by Discord id. Any other GM is
          removed. All of them are told, and a new GM can refuse.
        </p>
        <UsernameField v-model="usernames" label="Usernames" name="usernames" hint="Put a comma between two names." />
        <TextField
          v-model="discordIds"
          label="Discord ids"
          name="discordIds"
          hint="They get the team when they first sign in with Discord."
          autocomplete="off"
        />
      </ReasonButton>
      <ReasonButton
        v-if="league"
        :label="isFranchise ? 'Move players' : 'Move cards'"
        done="The cards are moved."
        :action
        :run="move"
      >
        <CardsField
          v-model="cards"
          :label="`Cards from ${team.name}`"
          :team-id
          none="None yet"
          :why-unavailable="(card) => (card.isTradeable ? undefined : 'Not tradeable')"
        />
        <p v-if="isFranchise" class="note">Both teams must be left able to field a legal deck.</p>
        <DeckWarning v-else :team-id :cards />
        <TeamField v-model="receiver" label="To" :league />
      </ReasonButton>
      <ReasonButton label="Give coins" done="The coins are given." :action :run="grantCoins">
        <p class="note">{{ team.name }} gets new coins from the league. No team pays for them.</p>
        <TextField v-model="coins" label="Coins" name="amount" type="number" min="1" required />
      </ReasonButton>
      <ReasonButton v-if="!isFranchise" label="Give packs" done="The packs are given." :action :run="grantPacks">
        <p class="note">{{ team.name }} gets the packs for free.</p>
        <RadioRow v-model="kind" label="Kind" :options="PACKS" />
        <TextField v-model="packs" label="Packs" name="count" type="number" min="1" required />
      </ReasonButton>
      <TeamChanges v-if="league" :team :league />
    </div>
  </section>
</template>

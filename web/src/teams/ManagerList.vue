<script setup lang="ts">
// Lists a team's managers, and invites or removes the second.
import { computed, ref } from "vue";
import { InviteDocument, RemoveManagerDocument, type TeamQuery } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { managerPath } from "@/site/links";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import UsernameField from "./UsernameField.vue";

const { team } = defineProps<{ team: NonNullable<TeamQuery["team"]> }>();
const viewer = useViewer();
const inviting = useAction();
const removing = useAction();
const username = ref("");
const people = computed(() => [
  ...team.managers.map((manager) => ({ ...manager, note: `Level ${manager.level}` })),
  ...(team.invitedManager ? [{ ...team.invitedManager, note: "Invited" }] : []),
]);

const mayRemove = (userId: string) => viewer.manages(team.id) && userId !== team.founder?.id && people.value.length > 1;

async function invite(): Promise<void> {
  const input = { teamId: team.id, username: username.value.trim() };
  if (await inviting.run(InviteDocument, { input })) username.value = "";
}

async function remove(userId: string): Promise<void> {
  await removing.run(RemoveManagerDocument, { input: { teamId: team.id, userId } });
}
</script>

<template>
  <section class="panel flex flex-col gap-3">
    <h2 class="heading">Managers</h2>
    <p v-if="!people.length" class="note">
      {{ team.isAutopilot ? "The computer runs this team." : "Nobody manages this team." }}
    </p>
    <ul v-else>
      <li v-for="person in people" :key="person.id" class="flex min-h-11 items-center gap-3">
        <RouterLink :to="managerPath(person.id)" class="min-w-11 truncate leading-11 font-bold hover:underline">{{
          person.username
        }}</RouterLink><span class="tag mr-auto">{{ person.note }}</span>
        <ConfirmButton
          v-if="mayRemove(person.id)"
          label="Remove"
          :question="`${person.username} will not be able to manage ${team.name}.`"
          :action="removing"
          :run="() => remove(person.id)"
          is-dangerous
        />
      </li>
    </ul>
    <p v-if="team.awaitedDiscordIds?.length" class="note">
      Waiting for Discord user {{ team.awaitedDiscordIds.join(" and ") }} to sign in and take the team.
    </p>
    <ActionForm v-if="viewer.manages(team.id) && people.length < 2" :action="inviting" button="Invite" @submit="invite">
      <UsernameField
        v-model="username"
        label="A second manager's username"
        name="username"
        hint="They can do all that you can, such as spend the team's coins and trade its cards."
        required
      />
    </ActionForm>
  </section>
</template>

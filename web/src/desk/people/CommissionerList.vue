<script setup lang="ts">
// Lists a league's commissioners, and names or removes one.
import { ref } from "vue";
import { type LeagueFragment, SetCommissionerDocument } from "#graphql";
import { useViewer } from "@/account/viewer";
import { useAction } from "@/api/action";
import { useToasts } from "@/shell/toasts";
import UsernameField from "@/teams/UsernameField.vue";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";

const { league } = defineProps<{ league: LeagueFragment; commissioners: { id: string; username: string }[] }>();
const viewer = useViewer();
const toasts = useToasts();
const naming = useAction();
const removing = useAction();
const typed = ref("");

async function name(): Promise<void> {
  const input = { leagueId: league.id, username: typed.value.trim(), isCommissioner: true };
  if (!(await naming.run(SetCommissionerDocument, { input }))) return;
  toasts.show(`${input.username} is a commissioner.`);
  typed.value = "";
}

function remove(username: string): Promise<unknown> {
  return removing.run(SetCommissionerDocument, { input: { leagueId: league.id, username, isCommissioner: false } });
}
</script>

<template>
  <section aria-label="Commissioners" class="panel flex flex-col gap-3">
    <h2 class="heading">Commissioners</h2>
    <ul v-if="commissioners.length" class="rows">
      <li v-for="{ id, username } in commissioners" :key="id" class="row">
        <b class="flex-1 truncate">{{ username }}</b>
        <ConfirmButton
          v-if="commissioners.length > 1 || viewer.user?.isAdmin"
          :label="id === viewer.user?.id ? 'Step down' : 'Remove'"
          :question="`${username} will no longer be a commissioner of ${league.name}, and keeps any team.`"
          :action="removing"
          :run="() => remove(username)"
          is-dangerous
        />
      </li>
    </ul>
    <p v-else class="note">Only the server's admins run this league.</p>
    <ActionForm :action="naming" button="Make them a commissioner" @submit="name">
      <UsernameField
        v-model="typed"
        label="Another commissioner"
        name="username"
        required
        hint="Name a member of the league. They can do all that this desk does, and approve your own team's trades."
      />
    </ActionForm>
  </section>
</template>

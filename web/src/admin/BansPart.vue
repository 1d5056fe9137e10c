<script setup lang="ts">
// Finds a user to ban, and lists the bans that can be lifted.
import { computed, ref } from "vue";
import { BanUserDocument, BannedUsersDocument, FindUsersDocument, LiftBanDocument } from "#graphql";
import { useAction } from "@/api/action";
import { useLoad, usePages } from "@/api/queries";
import LoadState from "@/ui/LoadState.vue";
import PagedList from "@/ui/PagedList.vue";
import ReasonButton from "@/ui/ReasonButton.vue";
import TextField from "@/ui/TextField.vue";
import { afterTypingPause } from "@/ui/typing";

const REASON_HINT = "It goes in the admins' log.";

const action = useAction();
const typed = ref("");
const search = afterTypingPause(() => typed.value.trim());
const found = useLoad(FindUsersDocument, () => (search.value ? { search: search.value } : undefined));
const candidates = computed(() => found.data?.userSearch ?? []);
const banned = usePages(
  BannedUsersDocument,
  () => ({}),
  (data) => data.bannedUsers,
);

async function ban(userId: string, reason: string): Promise<void> {
  if (await action.run(BanUserDocument, { input: { userId, reason } })) typed.value = "";
}

const lift = (userId: string, reason: string) => action.run(LiftBanDocument, { input: { userId, reason } });
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <section aria-label="Ban a user" class="flex flex-col gap-2">
      <h2 class="heading">Ban a user</h2>
      <TextField v-model="typed" label="Find by username" type="search" maxlength="32" autocapitalize="none" />
      <LoadState v-if="search" :of="found" :empty="!candidates.length && 'Nobody who can sign in has such a username.'">
        <ul class="rows">
          <li v-for="{ id, username } in candidates" :key="id" class="row">
            <b class="flex-1 truncate">{{ username }}</b>
            <ReasonButton
              label="Ban"
              :aria-label="`Ban ${username}`"
              :done="`${username} is banned.`"
              :hint="REASON_HINT"
              :action
              :run="(reason) => ban(id, reason)"
              is-dangerous
            >
              <p>
                <b>{{ username }}</b> is signed out everywhere, and cannot sign in until the ban is lifted.
              </p>
            </ReasonButton>
          </li>
        </ul>
      </LoadState>
    </section>
    <section aria-label="Banned" class="flex flex-col gap-2">
      <h2 class="heading">Banned</h2>
      <PagedList v-slot="{ item }" :of="banned" empty="Nobody is banned.">
        <div class="row">
          <b class="flex-1 truncate">{{ item.username }}</b>
          <ReasonButton
            label="Lift the ban"
            :aria-label="`Lift the ban on ${item.username}`"
            :done="`${item.username} can sign in again.`"
            :hint="REASON_HINT"
            :action
            :run="(reason) => lift(item.id, reason)"
          >
            <p>
              <b>{{ item.username }}</b> will be able to sign in again.
            </p>
          </ReasonButton>
        </div>
      </PagedList>
    </section>
  </div>
</template>

<script setup lang="ts">
// Shows the link by which people join a league, and renews it or turns it off.
import { type LeagueFragment, SetLeagueLinkDocument } from "#graphql";
import { joinPage } from "@/account/entry";
import { useAction } from "@/api/action";
import { untilFresh } from "@/api/client";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ShareLink from "@/ui/ShareLink.vue";

const { league } = defineProps<{ league: LeagueFragment; joinUrl: string | null | undefined }>();
const action = useAction();
const publicUrl = location.origin + joinPage(league.slug);

async function setLink(withdraw: boolean): Promise<void> {
  await action.run(SetLeagueLinkDocument, { input: { leagueId: league.id, withdraw } });
  await untilFresh();
}
</script>

<template>
  <section aria-label="The league's link" class="panel flex flex-col gap-2">
    <h2 class="heading">The league's link</h2>
    <template v-if="league.admission === 'OPEN'">
      <ShareLink label="Link for new members" :url="publicUrl" />
      <p class="note">
        Anyone may join this league, with the link or without. “Who may join”, in the rules, changes that.
      </p>
    </template>
    <template v-else-if="joinUrl">
      <ShareLink label="Link for new members" :url="joinUrl" />
      <p class="note">
        Whoever has it can join{{ league.kind === "FRANCHISE" ? ", and choose a club that has no GM" : "" }}. Share it
        only with those whom you want in the league.
      </p>
      <div class="flex gap-2 *:[.button]:flex-1">
        <ConfirmButton
          label="Renew the link"
          question="The league gets a new link, and this one stops working. Those who have joined stay."
          :action
          :run="() => setLink(false)"
        />
        <ConfirmButton
          label="Turn it off"
          question="This link stops working. Those who have joined stay, and you can still invite people by name."
          :action
          :run="() => setLink(true)"
          is-dangerous
        />
      </div>
    </template>
    <ActionForm v-else :action button="Make a link" @submit="setLink(false)">
      <p class="note">The league has no link, so only those whom you invite by name can join.</p>
    </ActionForm>
  </section>
</template>

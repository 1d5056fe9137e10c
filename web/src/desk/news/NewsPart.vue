<script setup lang="ts">
// Writes a post for the league's news, and lists the earlier ones.
import { reactive } from "vue";
import { DeskNewsDocument, type LeagueFragment, PostNewsDocument } from "#graphql";
import { useAction } from "@/api/action";
import { usePages } from "@/api/queries";
import { keepDraft } from "@/drafts";
import { useToasts } from "@/shell/toasts";
import ActionForm from "@/ui/ActionForm.vue";
import PagedList from "@/ui/PagedList.vue";
import PostFields from "./PostFields.vue";
import PostRow from "./PostRow.vue";

const BLANK_POST = { headline: "", text: "", isPinned: false };

const { league } = defineProps<{ league: LeagueFragment }>();
const toasts = useToasts();
const action = useAction();
const form = reactive({ ...BLANK_POST });
const posts = usePages(
  DeskNewsDocument,
  () => ({ league: league.slug }),
  (data) => data.league?.news,
);
keepDraft(`post ${league.id}`, { form });

async function publish(): Promise<void> {
  const input = action.withIdempotencyKey({ leagueId: league.id, ...form });
  if (!(await action.run(PostNewsDocument, { input }))) return;
  Object.assign(form, BLANK_POST);
  toasts.show("Your post is in the league's news.");
}
</script>

<template>
  <div class="grid grid-cols-1 items-start gap-4 md:grid-cols-2 md:gap-8">
    <ActionForm :action button="Publish" aria-label="New post" class="panel" @submit="publish">
      <h2 class="heading">New post</h2>
      <p class="note">Anyone can read it on the league's page. It is plain text, and keeps its line breaks.</p>
      <PostFields v-model:headline="form.headline" v-model:text="form.text" v-model:is-pinned="form.isPinned" />
    </ActionForm>
    <section aria-label="Posts" class="flex flex-col gap-2">
      <h2 class="heading">Posts</h2>
      <PagedList v-slot="{ item }" :of="posts" empty="Nothing has been posted yet."><PostRow :post="item" /></PagedList>
    </section>
  </div>
</template>

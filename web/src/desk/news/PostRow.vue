<script setup lang="ts">
// Shows one post, and edits, pins or deletes it.
import { reactive, ref } from "vue";
import { DeleteNewsDocument, type DeskPostFragment, EditNewsDocument } from "#graphql";
import { useAction } from "@/api/action";
import { formatDayAndTime } from "@/format";
import ActionForm from "@/ui/ActionForm.vue";
import ConfirmButton from "@/ui/ConfirmButton.vue";
import ModalSheet from "@/ui/ModalSheet.vue";
import ProblemList from "@/ui/ProblemList.vue";
import PostFields from "./PostFields.vue";

const { post } = defineProps<{ post: DeskPostFragment }>();
const editing = useAction();
const pinning = useAction();
const deleting = useAction();
const isEditing = ref(false);

const asSaved = () => ({ newsId: post.id, headline: post.headline, text: post.text, isPinned: post.isPinned });
const form = reactive(asSaved());

function edit(): void {
  Object.assign(form, asSaved());
  editing.clear();
  isEditing.value = true;
}

async function save(): Promise<void> {
  if (await editing.run(EditNewsDocument, { input: { ...form } })) isEditing.value = false;
}

const togglePin = () => pinning.run(EditNewsDocument, { input: { ...asSaved(), isPinned: !post.isPinned } });
const remove = () => deleting.run(DeleteNewsDocument, { newsId: post.id });
</script>

<template>
  <article class="flex flex-col gap-1 p-3">
    <div class="flex items-start gap-2">
      <h3 class="min-w-0 flex-1 font-semibold">{{ post.headline }}</h3>
      <span v-if="post.isPinned" class="tag bg-accent">Pinned</span>
    </div>
    <p v-if="post.text" class="line-clamp-4 text-sm whitespace-pre-line">{{ post.text }}</p>
    <p class="text-xs text-muted">{{ post.author?.displayName }} · {{ formatDayAndTime(post.createdAt) }}</p>
    <ProblemList :problems="pinning.problems" />
    <div class="mt-1 flex gap-2">
      <button class="button" @click="edit">Edit</button>
      <button class="button" :aria-disabled="pinning.isBusy" @click="togglePin">
        {{ post.isPinned ? "Unpin" : "Pin" }}
      </button>
      <ConfirmButton
        label="Delete"
        :question="`“${post.headline}” will be removed from the news for good.`"
        :action="deleting"
        :run="remove"
        is-dangerous
        class="ml-auto"
      />
    </div>
    <ModalSheet v-if="isEditing" title="Edit the post" @close="isEditing = false">
      <ActionForm :action="editing" button="Save the post" @submit="save">
        <PostFields v-model:headline="form.headline" v-model:text="form.text" v-model:is-pinned="form.isPinned" />
      </ActionForm>
    </ModalSheet>
  </article>
</template>

<script setup lang="ts">
// Lists the background jobs that have used up their attempts, and runs them again.
import { FailedJobsDocument, RetryJobDocument } from "#graphql";
import { useAction } from "@/api/action";
import { poll, usePages } from "@/api/queries";
import { countOf, enumLabel } from "@/format";
import { useToasts } from "@/shell/toasts";
import PagedList from "@/ui/PagedList.vue";
import ProblemList from "@/ui/ProblemList.vue";

const toasts = useToasts();
const action = useAction();
const jobs = usePages(
  FailedJobsDocument,
  () => ({}),
  (data) => data.failedJobs,
);
poll(jobs, 30);

const jobName = (queue: string): string => enumLabel(queue.toUpperCase());

async function retry(jobId: string): Promise<void> {
  if (await action.run(RetryJobDocument, { input: { jobId } })) toasts.show("The job will run again.");
}
</script>

<template>
  <section aria-label="Failed jobs" class="flex max-w-3xl flex-col gap-3">
    <p class="note">
      The server gave up on these after several attempts. Mend the cause, and then retry: a job is safe to repeat.
    </p>
    <ProblemList :problems="action.problems" />
    <PagedList v-slot="{ item }" :of="jobs" empty="No job has failed.">
      <div class="row items-start py-3">
        <div class="flex min-w-0 flex-1 flex-col gap-1">
          <p>
            <b>{{ jobName(item.queue) }}</b> <span class="note">after {{ countOf(item.attempts, "attempt") }}</span>
          </p>
          <p class="text-sm text-bad">{{ item.error }}</p>
          <p class="font-mono text-xs text-muted">{{ item.payload }}</p>
        </div>
        <button class="button shrink-0" :aria-disabled="action.isBusy" @click="retry(item.id)">Retry</button>
      </div>
    </PagedList>
  </section>
</template>

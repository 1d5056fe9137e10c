// Creates a game, and goes to its page.
import { useRouter } from "vue-router";
import { CreateGameDocument, type GameCreateInput } from "#graphql";
import { useAction } from "@/api/action";

export function useCreateGame() {
  const action = useAction();
  const router = useRouter();

  async function create(input: GameCreateInput): Promise<void> {
    const made = await action.run(CreateGameDocument, { input: action.withIdempotencyKey(input) });
    if (made?.game) await router.push(`/games/${made.game.id}`);
  }

  return { action, create };
}

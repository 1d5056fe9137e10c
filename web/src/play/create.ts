import { useRouter } from "vue-router";
import { CreateGameDocument, type GameCreateInput } from "#graphql";
import { useAction } from "@/api/action";

export function useCreateGame() {
  const [action, router] = [useAction(), useRouter()];

  async function create(input: GameCreateInput): Promise<void> {
    const made = await action.run(CreateGameDocument, { input: action.once(input) });
    if (made?.game) await router.push(`/games/${made.game.id}`);
  }

  return { action, create };
}

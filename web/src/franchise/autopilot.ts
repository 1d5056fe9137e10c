// Hands a team to the computer, or takes it back.
import { SetAutopilotDocument } from "#graphql";
import { useAction } from "@/api/action";

export function useAutopilot() {
  const action = useAction();

  async function setAutopilot(teamId: string, isOn: boolean): Promise<void> {
    await action.run(SetAutopilotDocument, { input: { teamId, isOn } });
  }

  return { action, setAutopilot };
}

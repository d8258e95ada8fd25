import type { MissionState } from "@cape-r/state-fabric";

/** The goal, with the constraints and the answers that qualify it. */
export function goalSection({ contract, questions }: MissionState): string {
  const answers = questions.flatMap(({ question, answer }) => (answer === undefined ? [] : `${question} ${answer}`));
  return [`Goal: ${contract.goal}`, ...[...contract.constraints, ...answers].map((line) => `- ${line}`)].join("\n");
}

import type { MissionState } from "@cape-r/state-fabric";
import { goalSection } from "./goal.js";

/** The goal, and each rule that an action can run into. Hidden paths are not named. */
export function contractSection(state: MissionState): string {
  const { criteria, scope, tests, tools } = state.contract;
  const proofs = criteria.map((each) =>
    "run" in each ? `${each.id}: \`${each.run}\` passes` : `${each.id}: callers of ${each.keepsApi} still compile`,
  );
  const but = scope.unprotect.length > 0 ? `, except ${scope.unprotect.join(", ")}` : "";
  const rules = [
    !scope.write.includes("**") && `Write only ${scope.write.join(", ")}.`,
    scope.deny.length > 0 && `Never write ${scope.deny.join(", ")}.`,
    criteria.some((each) => "run" in each) && `Existing tests and their configuration cannot be changed${but}.`,
    tests?.extend.length && `New tests may be added beside the old ones in ${tests.extend.join(", ")}.`,
    tests?.retire.length && `These tests may be removed: ${tests.retire.join("; ")}.`,
  ];
  const commands = Object.entries(tools).map(([name, command]) => `${name}: \`${command}\``);
  const lists = Object.entries({ Criteria: proofs, Scope: rules.filter(Boolean), Tools: commands });
  return [
    goalSection(state),
    ...lists.flatMap(([heading, lines]) =>
      lines.length > 0 ? [`${heading}:`, ...lines.map((line) => `- ${line}`)] : [],
    ),
  ].join("\n");
}

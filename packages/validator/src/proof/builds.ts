import type { Contract, RunCriterion } from "@cape-r/contract-ir";
import { reachOf } from "../protection/commands.js";
import { smallText, statIn } from "../tree.js";

const BUILD_TOOLS = ["cargo", "go", "mvn", "mvnw", "gradle", "gradlew", "tsc"];
/** Beside one of these, any command may be a way of calling the tool. */
const PROJECT_FILES = ["Cargo.toml", "go.mod", "go.work", "pom.xml"];

/** The criterion whose kept build output a run starts from, if it builds anything. A part of one shares the whole's. */
export function builderOf(root: string, contract: Contract, criterion: RunCriterion): RunCriterion | undefined {
  const commands = contract.criteria.filter((each) => "run" in each);
  const whole =
    commands.find(({ id }) => id === criterion.id) ??
    commands.find(({ id }) => criterion.id.startsWith(`${id} (`)) ??
    criterion;
  if (PROJECT_FILES.some((file) => statIn(root, file))) return whole;
  const { tools } = reachOf([whole.run], (path) => smallText(root, path) || undefined);
  return BUILD_TOOLS.some((tool) => tools.has(tool)) ? whole : undefined;
}

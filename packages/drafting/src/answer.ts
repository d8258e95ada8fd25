import { type Amendment, amendContract, type Contract } from "@cape-r/contract-ir";
import { entriesOf } from "./entries.js";
import { fold } from "./language.js";
import { narrowed } from "./narrow.js";
import { itemsOf, placeOf } from "./places.js";
import { projectAt } from "./project.js";
import { questionIn, questionText, type Topic } from "./questions.js";

/** An answer to one of a contract's questions. */
export interface AnswerOptions {
  root: string;
  contract: Contract;
  question: string;
  answer: string;
}

const YES = /^(?:y|yes|yep|ok|oui)\W*$/;
const NONE = /^\W*(?:none|nothing|aucune?|rien)\W*$/;
const PREAMBLE = /^(?:(?:no|non),? )?(?:it'?s|it is|that'?s|that is|they are|i meant?|c'est|ce sont|je parle d\w+) /i;

/**
 * The next version of a contract, with the answer to a question of `draftContract`'s made a rule. An answer that names
 * nothing in the tree gives a new blocking question in place of the old one. For any other question, the same contract
 * is returned. An answer never adds a command.
 */
export async function withAnswer({ root, contract, question, answer }: AnswerOptions): Promise<Contract> {
  const asked = questionIn(question);
  const ambiguities = contract.ambiguities.filter((each) => each.question !== question);
  if (!asked || ambiguities.length === contract.ambiguities.length) return contract;
  const said = answer.trim().replace(PREAMBLE, "");
  if (NONE.test(fold(said))) return amendContract(contract, { ambiguities });

  const project = await projectAt(root);
  const items = YES.test(fold(said)) ? asked.guesses.map((path) => `./${path}`) : itemsOf(said);
  const found = items.map((item) => {
    const { rules, paths, nouns, explicit } = placeOf(project, item, asked.topic === "write");
    // "Not src/a" names a path, but not as the answer.
    if (rules.length === 0 || (explicit && nouns.some((noun) => /^(?:not?|pas|sauf|except|but)$/.test(noun))))
      return [];
    return asked.topic === "api" ? paths.flatMap((path) => entriesOf(project, path)) : rules;
  });
  if (found.length > 0 && found.every((values) => values.length > 0))
    return amendContract(contract, { ambiguities, ...amendment(contract, asked.topic, found.flat()) });

  // A question is known by its text, so the version keeps the same wrong answer from giving one that looks answered.
  const missed = items.find((_, index) => found[index]?.length === 0) ?? said;
  const lack = asked.topic === "api" ? "is no TypeScript or JavaScript with exports" : "is no file or folder here";
  const again = `Answer ${contract.version}, ${JSON.stringify(missed.slice(0, 200))}, ${lack}. ${questionText(asked)}`;
  return amendContract(contract, { ambiguities: [{ question: again, blocking: true }, ...ambiguities] });
}

function amendment({ scope, criteria }: Contract, topic: Topic, values: string[]): Amendment {
  if (topic === "api") return { criteria: [...criteria, ...values.map((keepsApi) => ({ keepsApi }))] };
  return { scope: narrowed(scope, { [topic]: values }) };
}

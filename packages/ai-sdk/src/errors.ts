import { APICallError } from "ai";

const MARK = Symbol.for("cape-r.error");

/** A model or server that could not be reached, or that refused a request. */
export class ModelError extends Error {
  override readonly name = "ModelError";
  readonly [MARK] = true;

  constructor(
    readonly code: "bad-url" | "unreachable" | "unauthorised" | "unknown-model" | "context-exceeded" | "model-failed",
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

const TOO_LONG = /context[ _](?:size|length|window)|(?<!took |tak(?:es|ing) )too long|too many tokens/i;
const NO_TOOLS =
  /--enable-auto-tool-choice|--jinja|not support (?:tools|tool.(?:use|call)|function.call)|support tool use|\b(?:tools|tool.(?:use|call\w*)|function.call\w*)\W* (?:is |are )?(?:not |un)supported|(?:unsupported|unrecognized|unknown) [\w ]+: \W?tool(?:s|_choice)\b/i;
const MOST_QUOTED = 500;

/** What an error says. One that arrives inside a stream is plain data. */
export function saidBy(error: unknown): string {
  return String(Object(error).message ?? error);
}

/** The HTTP status of an error. vLLM and llama.cpp give it as `code` once a stream has begun. */
export function statusOf(error: unknown): number | undefined {
  const { statusCode, code } = Object(error);
  return statusCode ?? (typeof code === "number" && !(error instanceof Error) ? code : undefined);
}

/** Whether the request's form was refused, so that another form may do. */
export function isRefusal(error: unknown): boolean {
  const [status, said] = [statusOf(error), saidBy(error)];
  return !TOO_LONG.test(said) && (status === 400 || status === 422 || /prefill/i.test(said));
}

/** Whether the server or its model takes no tools. */
export function refusesTools(error: unknown): boolean {
  return NO_TOOLS.test(saidBy(error));
}

/** Names a failure by its server and its status, and says what to do. `source` is whoever was asked. */
export function explained(cause: unknown, source: string): ModelError {
  if (cause instanceof ModelError) return cause;
  const isHttp = APICallError.isInstance(cause);
  // A query may hold a key.
  const who = isHttp ? cause.url.split("?")[0] : source;
  const status = statusOf(cause);
  const said = saidBy(cause).slice(0, MOST_QUOTED).replace(/\.$/, "");
  const failure = (code: ModelError["code"], next: string): ModelError =>
    new ModelError(code, `${who} ${status ? `answered ${status}` : "failed"} (${said}). ${next}.`, { cause });

  if (status === 429) return failure("model-failed", "It is limiting requests: check the quota, or try again later");
  if (status === 413 || TOO_LONG.test(said))
    return failure("context-exceeded", "The prompt is too long for the model: give it a larger context");
  if (status === 401 || status === 403) return failure("unauthorised", "Check the API key");
  if (status === 404) return failure("unknown-model", "Check the URL and the model's name");
  if (isHttp && status === undefined)
    return new ModelError("unreachable", `Cannot reach ${who} (${said}). Check that the server is running.`, { cause });
  if (isHttp && status === 200) return failure("model-failed", "Check the URL, and see the server's log");
  return failure("model-failed", "See the server's log, and try again");
}

import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** This project's own source files, in a fixed order. No model has been trained on them. */
export function sourceFiles(): string[] {
  const packages = fileURLToPath(new URL("../../packages/", import.meta.url));
  return readdirSync(packages).flatMap((name) =>
    readdirSync(`${packages}${name}/src`, { recursive: true, encoding: "utf8" })
      .filter((file) => file.endsWith(".ts") && !file.endsWith(".test.ts"))
      .sort()
      .map((file) => readFileSync(`${packages}${name}/src/${file}`, "utf8")),
  );
}

/** Runs of tokens from the middle of files spread over the project, since their imports would be too easy. */
export function codeWindows(encode: (text: string) => number[], count: number, length: number): number[][] {
  const long = sourceFiles()
    .map(encode)
    .filter((tokens) => tokens.length > 2 * length);
  return Array.from(
    { length: count },
    (_, i) => long[Math.floor((i * long.length) / count)]?.slice(length, 2 * length) ?? [],
  );
}

export const WORLD_TEXTS = [
  "Où est passé l'été ? Ça dépend : naïve façade, cœur, Straße, señor, İstanbul, Tiếng Việt.",
  "Decomposed: e\u0301te\u0301, A\u030a, and a no-break\u00a0space. HE'S here, they'RE not.",
  "日本語のテキストと、简体中文、繁體中文、한국어 문장。１２３ ４５",
  "🙂 👩‍👩‍👧‍👦 👍🏽 🇫🇷 🧑‍💻 ❤️ 𝒳 𠮷 🫠",
  "Привет, мир! Γειά σου. שלום مرحبا नमस्ते สวัสดี",
  "tabs\t\tand\r\n\r\n  CRLF   \n\n\n    1234567 x  \u3000y\u2028z",
];

const edit = (change: string, language: string, code: string): string =>
  `${change} Reply with the whole function and nothing else.\n\n\`\`\`${language}\n${code}\n\`\`\``;

/** Requests to rewrite a function with one small change. */
export const EDITS = [
  edit(
    "Also skip orders whose status is refunded.",
    "js",
    `function monthlyRevenue(orders, year) {
  const months = new Array(12).fill(0);
  for (const order of orders) {
    if (order.status === "cancelled") continue;
    const date = new Date(order.createdAt);
    if (date.getUTCFullYear() !== year) continue;
    const net = order.lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
    months[date.getUTCMonth()] += net - (order.discount ?? 0);
  }
  return months.map((cents) => Math.round(cents) / 100);
}`,
  ),
  edit(
    "Raise KeyError instead of ValueError.",
    "python",
    `def read_settings(lines, required):
    settings = {}
    section = None
    for number, raw in enumerate(lines, start=1):
        line = raw.split("#", 1)[0].strip()
        if not line:
            continue
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1].lower()
            continue
        key, _, value = line.partition("=")
        settings[(section, key.strip())] = value.strip()
    missing = [name for name in required if name not in settings]
    if missing:
        raise ValueError(f"missing settings: {missing}")
    return settings`,
  ),
  edit(
    "Cap the delay at 5000 milliseconds.",
    "ts",
    `export async function withRetries<T>(work: () => Promise<T>, tries: number, log: Logger): Promise<T> {
  let delay = 100;
  for (let attempt = 1; ; attempt++) {
    try {
      return await work();
    } catch (error) {
      if (attempt >= tries || !isTransient(error)) throw error;
      log.warn("attempt failed", { attempt, delay, error });
      await new Promise((resolve) => setTimeout(resolve, delay));
      delay = delay * 2;
    }
  }
}`,
  ),
];

/** Requests whose replies have nothing to copy from. */
export const ESSAYS = [
  "Explain in a long paragraph why the sky is blue.",
  "Tell a story about a lighthouse keeper.",
  "Describe, in prose, how a garbage collector works.",
];

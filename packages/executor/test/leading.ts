// Models that lead, for tests. Each takes its replies in order, and the last one again and again.
const COST = { promptTokens: 100, cachedTokens: 10, outputTokens: 10 };

export const textOf = ({ prompt }) => prompt.flatMap(({ content }) => content).join("");
export const block = (old, code) => `src/shapes.js\n<<<<<<< SEARCH\n${old}\n=======\n${code}\n>>>>>>> REPLACE\n`;
export const swap = (old, code) => ({ op: "replace", path: "src/shapes.js", old, new: code });
export const ops = (...all) => JSON.stringify({ ops: all });
export const FIX = block("  return w + h;", "  return w * h;");

let calls = 0;
export const call = (name, input) => ({ id: `call-${++calls}`, name, input });

export function replying(...replies) {
  const requests = [];
  async function generate(request) {
    const next = replies[Math.min(requests.length, replies.length - 1)];
    requests.push(request);
    const reply = typeof next === "function" ? await next(request) : next;
    return { ...COST, finish: "end", ...(typeof reply === "string" ? { text: reply } : reply) };
  }
  return { leads: true, requests, generate };
}

export function calling(...turns) {
  const { requests, generate } = replying(...turns.map((calls) => ({ text: "", calls })));
  return {
    leads: true,
    requests,
    chat: generate,
    generate: () => Promise.reject(new Error("It was not asked to call.")),
  };
}

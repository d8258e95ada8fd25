/** The model that is used when none is named and `CAPE_MODEL` is not set. It is pinned to a commit and a digest. */
export const DEFAULT_MODEL = "Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF/qwen2.5-coder-1.5b-instruct-q4_k_m.gguf";

/** Where a file is fetched, whatever has become of its branch, and the SHA-256 that it must have. */
export interface Pin {
  commit: string;
  digest: string;
}

const DEFAULT_PIN: Pin = {
  commit: "f86cb2c1fa58255f8052cc32aeede1b7482d4361",
  digest: "cc324af070c2ecbfd324a30884d2f951a7ff756aba85cb811a6ec436933bb046",
};

/** `owner/model`, then perhaps `/file.gguf`, then perhaps `@revision`. */
export interface HubName {
  repository: string;
  file?: string;
  revision: string;
}

const SEGMENT = /^\w[\w.+-]*$/;

export function parseHubName(text: string): HubName | undefined {
  const [path = "", revision = "main", ...extra] = text.split("@");
  const segments = path.split("/");
  if (extra.length > 0 || segments.length < 2 || ![...segments, revision].every(isSegment)) return undefined;
  const repository = segments.slice(0, 2).join("/");
  const file = segments.slice(2).join("/") || undefined;
  // `models/qwen.gguf` and `a/b/c` are mistyped paths, not repositories.
  if (file ? !file.endsWith(".gguf") : repository.endsWith(".gguf")) return undefined;
  return { repository, file, revision };
}

/** Whether a name from a user or a server is safe as part of a path in the cache. */
export function isSegment(name: string): boolean {
  return SEGMENT.test(name);
}

export function pinOf({ repository, revision }: HubName, file: string): Pin | undefined {
  return revision === "main" && `${repository}/${file}` === DEFAULT_MODEL ? DEFAULT_PIN : undefined;
}

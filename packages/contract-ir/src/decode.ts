import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** The text of a file that a person saved, such as a contract, with LF line ends and no byte-order mark. */
export function savedText(input: string | Uint8Array): string {
  const text = typeof input === "string" ? input : legacyHookDecode(input, withoutMark(input));
  return text.replace(/^\ufeff+/, "").replace(/\r\n?/g, "\n");
}

/** YAML tells UTF-16 by the zero beside the first character. Other text that is not UTF-8 is taken for Windows's. */
const withoutMark = (bytes: Uint8Array): string =>
  ["utf-16be", "utf-16le"][bytes.subarray(0, 2).indexOf(0)] ?? (isUtf8(bytes) ? "utf-8" : "windows-1252");

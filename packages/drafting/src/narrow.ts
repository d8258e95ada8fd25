import type { Scope } from "@cape-r/contract-ir";

/** A scope that allows only what both it and the added rules allow. An empty `write` adds no limit. */
export function narrowed(scope: Scope, { write = [], deny = [], hide = [] }: Partial<Scope>): Scope {
  const isOpen = scope.write.length === 1 && scope.write[0] === "**";
  // Two lists of globs have no intersection that is a list of globs, but a denial of everything else does as well.
  const outside = isOpen || write.length === 0 ? [] : ["**", ...write.map((rule) => `!${rule}`)];
  // The last rule that matches decides, so an added exception goes before the scope's own rules.
  const hasException = deny.some((rule) => rule.startsWith("!"));
  return {
    ...scope,
    write: isOpen && write.length > 0 ? write : scope.write,
    deny: hasException ? [...outside, ...deny, ...scope.deny] : [...outside, ...scope.deny, ...new Set(deny)],
    hide: [...scope.hide, ...hide],
  };
}

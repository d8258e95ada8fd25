import { firstName } from "./names.js";

export function badge(user) {
  const picture = user.avatar ?? "?";
  return `[${picture}] ${firstName(user.name)}`;
}

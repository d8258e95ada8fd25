export function capitalise(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function list(items) {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

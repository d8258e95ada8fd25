export function words(name) {
  return name.split(/\s+/).filter(Boolean);
}

export function firstName(name) {
  return words(name)[0] ?? "";
}

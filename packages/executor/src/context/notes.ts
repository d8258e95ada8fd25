import type { MissionState } from "@cape-r/state-fabric";

/** What the model has noted, and what it still means to do. */
export function notesIn({ notes, tasks }: MissionState): string[] {
  const open = tasks.filter(({ status }) => status === "open");
  return [...notes.map((note) => `Note: ${note}`), ...open.map(({ title }) => `To do: ${title}`)];
}

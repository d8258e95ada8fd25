import { type MissionView, readText } from "../source/files.js";
import { listing } from "../source/paths.js";
import { fenced, fencedStart } from "./fence.js";

const GUIDANCE = "AGENTS.md";

/** The visible files, folder by folder. */
export function mapSection(mission: MissionView, room: number): string {
  return `Files:\n${fenced("", listing([...mission.files().keys()], room))}`;
}

/** What the project tells the agents that work on it. */
export function guidanceSection(mission: MissionView, room: number): string {
  const text = readText(mission, GUIDANCE)?.text.trim();
  return text
    ? `The project's ${GUIDANCE}, which holds where the contract is silent:\n${fencedStart(GUIDANCE, text, room)}`
    : "";
}

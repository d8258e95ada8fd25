/** The end of a growing text is held back this far, since it may be the start of a tag. */
export const HELD_BACK = 32;

/** Takes a text each time that it has grown, and passes on only what is new. */
export function progressOf(onText: (text: string) => void): (soFar: string) => void {
  let shown = "";
  return (soFar) => {
    if (soFar.length <= shown.length || !soFar.startsWith(shown)) return;
    onText(soFar.slice(shown.length));
    shown = soFar;
  };
}

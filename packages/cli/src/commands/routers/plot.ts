import type { Standing } from "@cape-r/executor";

type Point = Pick<Standing, "router" | "missions" | "complete" | "modelMs">;

const [LEFT, RIGHT, TOP, BOTTOM] = [64, 500, 48, 336];
const WIDTH = 720;
const LINE = 22;
const NAME_LENGTH = 24;
// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"];

const escaped = (text: string): string =>
  text.replace(/[\p{C}]/gu, "?").replace(/[<>&"]/g, (char) => `&#${char.charCodeAt(0)};`);

/** Round numbers from 0 up to `largest` or just past it, in about five steps. */
function ticksTo(largest: number, smallestStep: number): number[] {
  const rough = Math.max(largest / 5, smallestStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= rough) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(largest / step)) + 1 }, (_, i) =>
    Number((i * step).toPrecision(6)),
  );
}

/** An SVG plot of success against model time. The best routers are at the top left. */
export function plotOf(points: readonly Point[]): string {
  const missions = Math.max(...points.map((point) => point.missions));
  const times = ticksTo(Math.max(...points.map(({ modelMs }) => modelMs / 1000)), 0.1);
  const x = (seconds: number): number => Math.round(LEFT + ((RIGHT - LEFT) * seconds) / (times.at(-1) as number));
  const y = (complete: number): number => Math.round(BOTTOM - ((BOTTOM - TOP) * complete) / missions);

  const grid = [
    ...times.map(
      (seconds) =>
        `<path d="M${x(seconds)} ${TOP}V${BOTTOM}" stroke="#e4e4e4"/>` +
        `<text x="${x(seconds)}" y="${BOTTOM + 22}" text-anchor="middle">${seconds}</text>`,
    ),
    ...ticksTo(missions, 1)
      .filter((complete) => complete <= missions)
      .map(
        (complete) =>
          `<path d="M${LEFT} ${y(complete)}H${RIGHT}" stroke="#e4e4e4"/>` +
          `<text x="${LEFT - 12}" y="${y(complete) + 4}" text-anchor="end">${complete}</text>`,
      ),
  ];
  // Routers often tie, so the marks are numbered and see-through, and the legend repeats their figures.
  const marks = points.flatMap(({ router, complete, modelMs }, index) => {
    const colour = COLOURS[index % COLOURS.length];
    const mark = (cx: number, cy: number): string =>
      `<circle cx="${cx}" cy="${cy}" r="8" fill="${colour}" fill-opacity="0.3" stroke="${colour}" stroke-width="1.5"/>` +
      `<text x="${cx}" y="${cy + 4}" text-anchor="middle" font-size="11">${index + 1}</text>`;
    const row = TOP + index * 2 * LINE;
    const name = router.length > NAME_LENGTH ? `…${router.slice(1 - NAME_LENGTH)}` : router;
    return [
      mark(x(modelMs / 1000), y(complete)),
      mark(RIGHT + 32, row),
      `<text x="${RIGHT + 48}" y="${row + 4}">${escaped(name)}</text>`,
      `<text x="${RIGHT + 48}" y="${row + 20}" fill="#666">${complete} in ${(modelMs / 1000).toFixed(1)} s</text>`,
    ];
  });
  const height = Math.max(BOTTOM + 60, TOP + points.length * 2 * LINE);
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img" font-family="sans-serif" font-size="13" fill="#222">
<title>Success against model time</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="${LEFT}" y="26" font-size="15" font-weight="bold">Success against model time</text>
${grid.join("\n")}
<path d="M${LEFT} ${TOP}V${BOTTOM}H${RIGHT}" fill="none" stroke="#666"/>
<text x="${(LEFT + RIGHT) / 2}" y="${BOTTOM + 46}" text-anchor="middle">seconds of model time, failures included</text>
<text transform="translate(22 ${(TOP + BOTTOM) / 2}) rotate(-90)" text-anchor="middle">missions complete, of ${missions}</text>
${marks.join("\n")}
</svg>
`;
}

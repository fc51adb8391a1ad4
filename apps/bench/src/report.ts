import type { Summary } from "./measure.js";

export interface Row {
  readonly work: string;
  readonly ours: string;
  readonly baseline: string;
  readonly ratio: string;
  readonly target: string;
  /** Undefined without a target. */
  readonly met?: boolean;
}

export function formatTime(milliseconds: number): string {
  const [value, unit] =
    Math.abs(milliseconds) < 1 ? [milliseconds * 1000, "µs"] : [milliseconds, "ms"];
  return `${Number(value.toPrecision(3))} ${unit}`;
}

const formatSummary = ({ median, spread }: Summary) =>
  `${formatTime(median)} ±${Math.round(spread * 50)}%`;

/** Our time against a baseline's. `atMost` is the target for their ratio. */
export function ratioRow(
  work: string,
  ours: Summary,
  baseline: [name: string, Summary],
  atMost?: number,
): Row {
  const ratio = ours.median / baseline[1].median;
  return {
    work,
    ours: formatSummary(ours),
    baseline: `${baseline[0]}: ${formatSummary(baseline[1])}`,
    ratio: ratio.toFixed(2),
    target: atMost === undefined ? "" : `≤ ${Number(atMost.toFixed(2))}`,
    met: atMost === undefined ? undefined : ratio <= atMost,
  };
}

export function boundRow(
  work: string,
  value: number,
  atMost: number,
  format: (value: number) => string,
): Row {
  return {
    work,
    ours: format(value),
    baseline: "",
    ratio: "",
    target: `≤ ${format(atMost)}`,
    met: value <= atMost,
  };
}

export const TABLE_HEAD = "| Work | Ours | Baseline | Ratio | Target |\n|---|---|---|---|---|";

export function formatRow({ work, ours, baseline, ratio, target, met }: Row): string {
  return `| ${[work, ours, baseline, ratio, met === false ? `${target}, **missed**` : target].join(" | ")} |`;
}

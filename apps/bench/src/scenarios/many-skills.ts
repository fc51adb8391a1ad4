import { execFileSync } from "node:child_process";
import { builtFile, ECHO, type Scenario } from "../bench.js";
import { interleave } from "../measure.js";
import { boundRow, ratioRow } from "../report.js";

export const manySkills: Scenario = async (bench) => {
  const { peer } = bench.options;
  const folderOf = (count: number) =>
    bench.skills(
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`skill${n}`, { echo: ECHO }])),
    );
  const [many, few] = [bench.size(1000), bench.size(100)];
  const [large, small] = [folderOf(many), folderOf(few)];
  const load = (...args: string[]): { milliseconds: number; residentBytes: number } =>
    JSON.parse(
      execFileSync(process.execPath, [builtFile("load-many"), ...args], { encoding: "utf8" }),
    );
  let resident = 0;
  const times = await interleave<string>(
    {
      large: () => {
        const { milliseconds, residentBytes } = load(large);
        resident = Math.max(resident, residentBytes);
        return milliseconds;
      },
      small: () => load(small).milliseconds,
      ...(peer && { peer: () => load(large, peer).milliseconds }),
    },
    bench.plan({ rounds: 7, warmUpRounds: 1 }),
  );
  if (!times.large || !times.small) return [];
  const work = `Load ${many} skills and make a first call`;
  return [
    ratioRow(work, times.large, [`${few} skills`, times.small], 12),
    ...(times.peer ? [ratioRow("The same", times.large, ["peer", times.peer], 1)] : []),
    boundRow(
      "Resident memory after calling each",
      resident,
      300e6,
      (bytes) => `${Math.round(bytes / 1e6)} MB`,
    ),
  ];
};

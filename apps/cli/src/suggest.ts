import { closest, distance } from "fastest-levenshtein";

/** The candidate that `name` is probably a slip for. */
export function nearest(name: string, candidates: readonly string[]): string | undefined {
  if (candidates.length === 0 || name.length > 200) return undefined;
  const best = closest(name, candidates);
  if (distance(name, best) <= Math.max(2, name.length / 4)) return best;
  // A tool's name is often given for its skill's, or a part of it for the whole.
  return candidates.find(
    (other) =>
      other.endsWith(`-${name}`) || other.startsWith(`${name}-`) || name.startsWith(`${other}-`),
  );
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(name: string, candidates: readonly string[]): string {
  const match = nearest(name, candidates);
  return match === undefined ? "" : ` Did you mean '${match}'?`;
}

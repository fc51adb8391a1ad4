/** JSON's form of a number: whole ones in the 64-bit range in full, others at their shortest. */
export function formatNumber(value: number): string {
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0";
  const exact = Math.abs(value) > Number.MAX_SAFE_INTEGER && value >= -(2 ** 63) && value < 2 ** 63;
  return String(exact ? BigInt(value) : value);
}

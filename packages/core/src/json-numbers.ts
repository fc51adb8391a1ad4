/** Rewrites the numbers in JSON text, as `JSON.parse` would lose how they were written. */
export function replaceNumbers(json: string, replace: (number: string) => string): string {
  // A pattern for a whole string would overflow the stack on one with millions of escapes.
  const tokens = /\\.|"|-?\d[\d.eE+-]*/g;
  let inString = false;
  let result = "";
  let copied = 0;
  for (let match = tokens.exec(json); match; match = tokens.exec(json)) {
    const [token] = match;
    if (token === '"') inString = !inString;
    if (inString || token === '"' || token.startsWith("\\")) continue;
    const replaced = replace(token);
    if (replaced === token) continue;
    result += json.slice(copied, match.index) + replaced;
    copied = tokens.lastIndex;
  }
  return result + json.slice(copied);
}

export function isLargeInteger(number: string): boolean {
  return /^-?\d{16,}$/.test(number) && !Number.isSafeInteger(Number(number));
}

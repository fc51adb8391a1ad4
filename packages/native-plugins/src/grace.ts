/** How long a plugin gets to finish its work, and then to stop. */
export const GRACE_MS = 2000;

/** Resolves to whether `work` settled in time. Never rejects. */
export function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, ms, false);
    const done = () => {
      clearTimeout(timer);
      resolve(true);
    };
    work.then(done, done);
  });
}

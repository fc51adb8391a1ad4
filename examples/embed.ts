import { fileURLToPath } from "node:url";
import { createEngine } from "@luaskills-ts/engine";

const skillsDir = fileURLToPath(new URL("skills", import.meta.url));
const engine = await createEngine({
  roots: [{ name: "ROOT", skillsDir }],
  limits: { timeoutMs: 5_000 },
});

try {
  for (const { canonicalName, description } of engine.listEntries()) {
    console.log(`${canonicalName}: ${description}`);
  }
  const result = await engine.call("text-stats-count", { text: "One line. Two sentences." });
  console.log(result.content);
} finally {
  await engine.dispose();
}

import { CommanderError } from "./commander.js";
import { EXIT, printError } from "./output.js";
import { createProgram } from "./program.js";
import { stopSignal, watchForStop } from "./stop.js";

watchForStop();
try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.usage;
  } else if (!stopSignal.aborted) {
    process.exitCode = printError(error);
  }
}

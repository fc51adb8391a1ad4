import { Socket } from "node:net";
import { LIFELINE_FD } from "./protocol.js";

// A thread of its own, because the main one may be stuck in native code when the host dies.
const die = () => process.kill(process.pid, "SIGKILL");
new Socket({ fd: LIFELINE_FD, readable: true }).on("close", die).on("error", die).resume();

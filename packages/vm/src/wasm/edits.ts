import type { Edit } from "./rewrite.js";

export const EXTRA_EXPORTS = { luaH_getn: 534 };

export const EDITS: readonly Edit[] = [
  { find: "05 07 01 01 8002 808002", put: "05 07 01 01 8a00 808002" },
  { find: "7f01 41c092c200 0b", put: "7f01 41c0929a00 0b" },
  { find: "487a0000 408910", put: "487a0000 408906" },
  { fn: 58, find: "1b6a 0f", put: "1b6a 41f807 280200 73 0f" },
  { fn: 58, find: "280200 2100 0b", put: "280200 41f807 280200 73 2100 0b" },
  { find: "b703 b803 b903", put: "b703 8300 b903" },
  { find: "00 2d30313233343536373839 00", put: "00 0030313233343536373839 00" },
  { find: "22079c2206200762", put: "22079d2206200662" },
  { find: "2008200545720d00", put: "4101200545720d00" },
];

import type { Instance } from "./instance.js";
import { type CalendarTime, strftime } from "./strftime.js";

/** The fields of C's `struct tm`, in order. Each takes four bytes. */
const FIELDS = [
  "second",
  "minute",
  "hour",
  "day",
  "month",
  "year",
  "weekday",
  "yearday",
  "dst",
  "offset",
] as const;

const DAY_MS = 86_400_000;

/** The C library's calendar, behind `os.time` and `os.date`. */
export function timeImports(instance: Instance) {
  // Lua formats a time right after it breaks it down, and `%Z` needs to know which it was.
  let local: Date | undefined;

  const write = (tm: number, time: CalendarTime) => {
    for (const [i, field] of FIELDS.entries())
      instance.view.setInt32(tm + 4 * i, time[field], true);
  };
  const read = (tm: number) =>
    Object.fromEntries(FIELDS.map((f, i) => [f, instance.word(tm + 4 * i)])) as CalendarTime;

  return {
    emscripten_date_now: Date.now,
    _emscripten_get_now_is_monotonic: () => 1,
    _tzset_js: () => {},
    _gmtime_js(seconds: bigint, tm: number) {
      local = undefined;
      write(tm, breakDown(toDate(seconds), 0, false));
    },
    _localtime_js(seconds: bigint, tm: number) {
      local = toDate(seconds);
      write(tm, breakDownLocal(local));
    },
    _mktime_js(tm: number): bigint {
      const date = fromLocal(read(tm));
      if (Number.isNaN(date.getTime())) return -1n;
      write(tm, breakDownLocal(date));
      return BigInt(Math.floor(date.getTime() / 1000));
    },
    // Lua passes one conversion at a time, such as `%Y` or `%Ey`.
    strftime(out: number, size: number, format: number, tm: number): number {
      const letter = String.fromCharCode(
        instance.bytes[format + 2] || instance.bytes[format + 1] || 0,
      );
      const text = letter === "Z" ? zoneName(local) : strftime(letter, read(tm));
      return instance.bytes.write(text, out, size);
    },
  };
}

/** Times beyond JavaScript's range, some 270,000 years, stop at its edge. */
function toDate(seconds: bigint): Date {
  return new Date(Math.max(-8.6e15, Math.min(8.6e15, Number(seconds) * 1000)));
}

function breakDown(date: Date, offset: number, dst: boolean): CalendarTime {
  const wall = new Date(date.getTime() + offset * 1000);
  const newYear = new Date(wall).setUTCMonth(0, 1);
  return {
    second: wall.getUTCSeconds(),
    minute: wall.getUTCMinutes(),
    hour: wall.getUTCHours(),
    day: wall.getUTCDate(),
    month: wall.getUTCMonth(),
    year: wall.getUTCFullYear() - 1900,
    weekday: wall.getUTCDay(),
    yearday: (wall.getTime() - newYear) / DAY_MS,
    dst: Number(dst),
    offset,
  };
}

function breakDownLocal(date: Date): CalendarTime {
  const offset = offsetOf(date);
  return breakDown(date, offset, offset > seasonOffsets(date).winter);
}

function fromLocal(time: CalendarTime): Date {
  const date = new Date(2000, 0, 1, 12);
  date.setFullYear(time.year + 1900, time.month, time.day);
  date.setHours(time.hour, time.minute, time.second);
  const { winter, summer } = seasonOffsets(date);
  const offset = offsetOf(date);
  if (time.dst < 0 || time.dst > 0 === offset > winter) return date;
  return new Date(date.getTime() + (offset - (time.dst > 0 ? summer : winter)) * 1000);
}

/** Seconds east of Greenwich. */
function offsetOf(date: Date): number {
  return Math.round(date.getTimezoneOffset() * -60);
}

function seasonOffsets(date: Date): { winter: number; summer: number } {
  const offsets = [0, 6].map((month) => offsetOf(new Date(date.getFullYear(), month, 1)));
  return { winter: Math.min(...offsets), summer: Math.max(...offsets) };
}

function zoneName(local: Date | undefined): string {
  if (!local) return "GMT";
  const parts = new Intl.DateTimeFormat("en-US", { timeZoneName: "short" }).formatToParts(local);
  return parts.find((part) => part.type === "timeZoneName")?.value ?? "";
}

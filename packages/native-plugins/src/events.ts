import type { Json } from "@luaskills-ts/core";

export const EVENT_TYPES = [
  "raw_input",
  "agent_output",
  "agent_llm_chain",
  "tool_call",
  "reasoning",
  "stage",
  "system",
] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export interface PluginEvent {
  readonly type: EventType;
  readonly source: string;
  readonly payload: Json;
  /** Unix milliseconds. */
  readonly timestamp: number;
}

const CAPACITY = 1024;

/** Holds one plugin's events, so that a publisher never waits for it. */
export class EventQueue {
  readonly #events: PluginEvent[] = [];
  readonly #deliver: (event: PluginEvent) => Promise<void>;
  #pump: Promise<void> | undefined;
  #dropped = 0;

  /** `deliver` must not reject. */
  constructor(deliver: (event: PluginEvent) => Promise<void>) {
    this.#deliver = deliver;
  }

  get dropped(): number {
    return this.#dropped;
  }

  push(event: PluginEvent): void {
    if (this.#events.push(event) > CAPACITY) {
      this.#events.shift();
      this.#dropped++;
    }
    this.#pump ??= this.#drain();
  }

  clear(): void {
    this.#dropped += this.#events.splice(0).length;
  }

  async drained(): Promise<void> {
    await this.#pump;
  }

  async #drain(): Promise<void> {
    for (let event = this.#events.shift(); event; event = this.#events.shift()) {
      await this.#deliver(event);
    }
    this.#pump = undefined;
  }
}

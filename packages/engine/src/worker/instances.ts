import type { LuaImage, LuaVm } from "@luaskills-ts/vm";
import { Instance } from "./instance.js";

const MB = 1024 * 1024;
/** What one worker keeps warm between calls. */
const MAX_INSTANCES = 64;
const MAX_IDLE_BYTES = 256 * MB;
/** A heap never shrinks, so a VM that has grown past this is dropped rather than reused. */
const MAX_REUSED_BYTES = 4 * MB;
const MAX_SPARES = 4;

/** One worker's VMs: one for each skill that it has run lately. */
export class Instances {
  readonly #image: LuaImage;
  /** By skill key, least recently used first. */
  readonly #kept = new Map<number, Instance>();
  readonly #spares: LuaVm[] = [];
  #newest: number | undefined;

  constructor(image: LuaImage) {
    this.#image = image;
  }

  /** A VM in the image's state, which the caller must `discard`. */
  fresh(): Instance {
    return new Instance(this.#spares.pop() ?? this.#image.createVm());
  }

  of(key: number, memoryBytes: number): Instance {
    const kept = this.#kept.get(key);
    const fits =
      kept &&
      (kept.depth > 0 || (kept.vm.usable && !kept.exhausted && kept.vm.memoryBytes <= memoryBytes));
    if (fits && this.#newest === key) return kept;
    if (!fits) this.drop(key);
    this.#kept.delete(key);
    this.#evict();
    const instance = fits ? kept : this.fresh();
    this.#kept.set(key, instance);
    this.#newest = key;
    return instance;
  }

  drop(key: number): void {
    const instance = this.#kept.get(key);
    this.#kept.delete(key);
    if (instance) this.discard(instance);
  }

  dropExhausted(): void {
    for (const [key, { exhausted }] of this.#kept) if (exhausted) this.drop(key);
  }

  discard(instance: Instance): void {
    const { vm } = instance;
    instance.closeAll();
    if (vm.memoryBytes > MAX_REUSED_BYTES || this.#spares.length >= MAX_SPARES) {
      vm[Symbol.dispose]();
    } else {
      vm.reset();
      this.#spares.push(vm);
    }
  }

  #evict(): void {
    let bytes = 0;
    for (const { vm } of this.#kept.values()) bytes += vm.memoryBytes;
    for (const [key, instance] of this.#kept) {
      if (this.#kept.size < MAX_INSTANCES && bytes <= MAX_IDLE_BYTES) return;
      if (instance.depth > 0) continue;
      bytes -= instance.vm.memoryBytes;
      this.drop(key);
    }
  }
}

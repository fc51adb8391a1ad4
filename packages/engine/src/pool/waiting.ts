import type { Task } from "./lua-worker.js";

/** The tasks that no worker has: urgent ones first, then those that came back, then the rest. */
export class Waiting {
  readonly #urgent = new Set<Task>();
  readonly #returned = new Set<Task>();
  readonly #fresh = new Set<Task>();

  get urgent(): number {
    return this.#urgent.size;
  }

  get ordinary(): number {
    return this.#returned.size + this.#fresh.size;
  }

  add(task: Task, { returned = false } = {}): void {
    if (task.run.stopped) return;
    (task.urgent ? this.#urgent : returned ? this.#returned : this.#fresh).add(task);
    task.run.onStop = () => this.delete(task);
  }

  first(): Task | undefined {
    const line =
      this.#urgent.size > 0 ? this.#urgent : this.#returned.size > 0 ? this.#returned : this.#fresh;
    return line.size > 0 ? line.values().next().value : undefined;
  }

  delete(task: Task): void {
    if (!this.#fresh.delete(task) && !this.#returned.delete(task)) this.#urgent.delete(task);
  }

  takeAll(): Task[] {
    const tasks = [...this.#urgent, ...this.#returned, ...this.#fresh];
    for (const task of tasks) this.delete(task);
    return tasks;
  }
}

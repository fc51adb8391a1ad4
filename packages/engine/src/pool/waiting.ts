import { Line } from "../line.js";
import type { Task } from "./lua-worker.js";

/** The tasks that no worker has: urgent ones first, then those that came back, then the rest. */
export class Waiting {
  readonly #urgent = new Line<Task>();
  readonly #returned = new Line<Task>();
  readonly #fresh = new Line<Task>();

  get urgent(): number {
    return this.#urgent.size;
  }

  get ordinary(): number {
    return this.#returned.size + this.#fresh.size;
  }

  add(task: Task, returned = false): void {
    if (task.run.stopped) return;
    const line = task.urgent ? this.#urgent : returned ? this.#returned : this.#fresh;
    const place = line.add(task);
    task.run.onStop = (failure) => {
      line.remove(place);
      task.reject(failure);
    };
  }

  take(urgent = this.#urgent.size > 0): Task | undefined {
    const task = urgent ? this.#urgent.shift() : (this.#returned.shift() ?? this.#fresh.shift());
    if (task) task.run.onStop = undefined;
    return task;
  }

  takeAll(): Task[] {
    const tasks: Task[] = [];
    for (let task = this.take(); task; task = this.take()) tasks.push(task);
    return tasks;
  }
}

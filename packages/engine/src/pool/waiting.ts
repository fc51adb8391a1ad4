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

  first(): Task | undefined {
    return this.#nextLine().first;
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

  take(): Task | undefined {
    const task = this.#nextLine().shift();
    if (task) task.run.onStop = undefined;
    return task;
  }

  takeAll(): Task[] {
    const tasks: Task[] = [];
    for (let task = this.take(); task; task = this.take()) tasks.push(task);
    return tasks;
  }

  #nextLine(): Line<Task> {
    if (this.#urgent.size > 0) return this.#urgent;
    return this.#returned.size > 0 ? this.#returned : this.#fresh;
  }
}

import type { PluginServices } from "@luaskills-ts/native-plugins";
import type { PluginOptions } from "./index.js";
import type { PluginSettings } from "./settings.js";
import type { Database } from "./store/database.js";
import { Documents } from "./store/documents.js";
import { Memory } from "./store/memory.js";
import { People } from "./store/people.js";

export function createServices(
  database: Database,
  settings: PluginSettings,
  onNotice: PluginOptions["onNotice"],
): Required<PluginServices> {
  const memory = new Memory(database);
  const people = new People(database);
  const docs = new Documents(database, "docs");
  const knowledge = new Documents(database, "knowledge");
  return {
    inject({ plugin, source, channel, text, interrupt }) {
      const kind = interrupt ? "interrupt" : "text";
      onNotice({ kind, message: `[${plugin}] ${kind} from ${source} on ${channel}: ${text}` });
    },
    memory: {
      recall: (query, depth, { signal }) => memory.recall(query, depth, signal),
      commit: (triples, { signal }) => memory.commit(triples, signal),
      introspect: ({ signal }) => memory.introspect(signal),
    },
    docs: { query: (text, topK, { signal }) => docs.search(text, topK, signal) },
    knowledge: {
      async search(query, topK, { signal }) {
        const hits = await knowledge.search(query, topK, signal);
        return hits.map(({ title, content }) => ({ name: title, content }));
      },
    },
    settings: {
      get: (key, { plugin }) => settings.get(plugin, key),
      set: (key, value, { plugin }) => settings.set(plugin, key, value),
    },
    llm: { listSources: () => settings.llmSources() },
    social: {
      async getPerson(name, { signal }) {
        const person = await people.get(name, signal);
        return person ? { ...person, relations: await memory.about([person.name], signal) } : null;
      },
    },
  };
}

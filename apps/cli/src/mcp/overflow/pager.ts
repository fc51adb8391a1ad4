import { type JsonObject, LuaSkillsError } from "@luaskills-ts/core";
import type { Budget } from "../../budget.js";
import { BUILTIN } from "../../builtin-names.js";
import { objectSchema, type Reply, type Tool } from "../tool.js";
import { countLines, fits, head, type Page, splitPages } from "./pages.js";
import { type Spill, Spills } from "./spills.js";
import { findTemplate, renderTemplate, type TemplateValues } from "./template.js";

const FOOTER: Budget = { bytes: 256, lines: 3 };
const LISTED_PAGES = 20;
const TRUNCATE_TEMPLATE = "{{truncated_content}}\n\n[{{truncate_notice}}]";

const less = (a: Budget, b: Budget): Budget => ({
  bytes: a.bytes - b.bytes,
  lines: a.lines - b.lines,
});

/** Keeps every reply within the client's budget. */
export class Pager {
  readonly #spills = new Spills();
  readonly #budget: Budget;
  readonly #pageBudget: Budget;
  readonly #howToCall: (name: string, args: JsonObject) => string;

  constructor(budget: Budget, howToCall: (name: string, args: JsonObject) => string) {
    this.#budget = budget;
    this.#pageBudget = less(budget, FOOTER);
    this.#howToCall = howToCall;
  }

  /** A skill that names no mode is paged, which loses nothing. */
  fit(reply: Reply): string | Promise<string> {
    if (fits(reply.content, this.#budget)) return reply.content;
    return reply.overflowMode === "truncate" ? this.#truncate(reply) : this.#page(reply);
  }

  readonly tool: Tool = {
    name: BUILTIN.page,
    description: "Read a page of a result that was too large to return at once.",
    inputSchema: objectSchema(
      {
        id: { type: "string", description: "The id that the result gave." },
        page: { type: "integer", minimum: 1 },
      },
      ["id", "page"],
    ),
    readOnly: true,
    run: async ({ id, page }) => {
      const spill = this.#spills.find(String(id));
      if (spill) return { content: await this.#read(spill, Number(page)) };
      throw new LuaSkillsError(
        "not_found",
        "That result is not kept any more. Call its tool again.",
      );
    },
  };

  dispose(): Promise<void> {
    return this.#spills.dispose();
  }

  #truncate(reply: Reply): string {
    const template = findTemplate(reply, "truncate") ?? TRUNCATE_TEMPLATE;
    const sizes = this.#sizes(reply.content);
    const notice = `Truncated from ${sizes.total_bytes} bytes in ${sizes.total_lines} lines. Ask for less to see the rest.`;
    const render = (shown: string) =>
      renderTemplate(template, { ...sizes, truncate_notice: notice, truncated_content: shown });
    const frame = render("x");
    const room = less(this.#budget, { bytes: Buffer.byteLength(frame), lines: countLines(frame) });
    return head(render(head(reply.content, room)), this.#budget);
  }

  async #page(reply: Reply): Promise<string> {
    const data = Buffer.from(reply.content);
    const spill = await this.#spills.add(data, [...splitPages(data, this.#pageBudget)]);
    const template = findTemplate(reply, "page");
    if (template === undefined) return this.#read(spill, 1);
    const text = renderTemplate(template, {
      ...this.#sizes(reply.content),
      ...this.#pointers(spill),
    });
    const footer = `[The result has ${spill.pages.length} pages. To read it, call ${this.#callFor(spill, 1)}]`;
    return `${head(text.trimEnd(), this.#pageBudget)}\n\n${footer}`;
  }

  async #read(spill: Spill, number: number): Promise<string> {
    const total = spill.pages.length;
    const page = spill.pages[number - 1];
    if (!page) throw new LuaSkillsError("invalid_argument", `That result has ${total} pages.`);
    const next = number < total ? ` For more, call ${this.#callFor(spill, number + 1)}` : "";
    return `${await this.#spills.read(spill, page)}\n\n[Page ${number} of ${total}.${next}]`;
  }

  #callFor({ id }: Spill, page: number): string {
    return this.#howToCall(BUILTIN.page, { id, page });
  }

  // Published templates use two sets of names for the same facts.
  #sizes(content: string) {
    const [bytes, lines] = [Buffer.byteLength(content), countLines(content)];
    return {
      format: "text",
      content_bytes: bytes,
      content_lines: lines,
      total_bytes: bytes,
      total_lines: lines,
      safe_inline_limit_bytes: this.#budget.bytes,
      safe_inline_limit_lines: this.#budget.lines,
      safe_read_limit_bytes: this.#budget.bytes,
    };
  }

  #pointers({ file, pages }: Spill): TemplateValues {
    const describe = ({ firstLine, lastLine, start, end }: Page, index: number) =>
      `- page ${index + 1}: lines ${firstLine}-${lastLine}, ${end - start} bytes`;
    const listed = pages.slice(0, LISTED_PAGES).map(describe);
    if (pages.length > listed.length) listed.push(`- and ${pages.length - listed.length} more`);
    const chunks = listed.join("\n");
    return {
      spill_file: file,
      raw_file: file,
      page_count: pages.length,
      chunk_count: pages.length,
      chunks,
      host_safe_read_chunks_section: `## Pages\n${chunks}`,
    };
  }
}

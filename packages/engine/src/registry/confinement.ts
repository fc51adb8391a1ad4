import { dirname, join } from "node:path";
import {
  type DeclaredSkill,
  isInside,
  type LoadedSkill,
  type RootLayout,
  resolveRealPath,
} from "@luaskills-ts/core";
import { type Reserved, type Rights, resolveGrants } from "../rights/rights.js";
import type { Settings } from "../settings.js";

/** Works out the rights of the skills of one load. */
export class Confinement {
  readonly #settings: Settings;
  readonly #layouts: readonly RootLayout[];
  readonly #declared: readonly DeclaredSkill[];
  readonly #configFile: string;
  readonly #realPaths = new Map<string, string>();
  #reserved: Reserved | undefined;

  constructor(
    settings: Settings,
    layouts: readonly RootLayout[],
    declared: readonly DeclaredSkill[],
    configFile: string,
  ) {
    this.#settings = settings;
    this.#layouts = layouts;
    this.#declared = declared;
    this.#configFile = configFile;
  }

  rightsOf(
    { id, dir, layout }: DeclaredSkill,
    { permissions, ceiling }: LoadedSkill,
  ): Rights | null {
    if (!permissions && !ceiling) return null;
    const { cwd, luaPackagesDir, resourcesDir } = this.#settings.worker;
    // These need not exist yet, and their shared parents are cheaper to resolve once.
    const own = (folder: string) => join(this.#real(dirname(folder)), id);
    const dependencies = (["tools", "lua", "ffi"] as const).map((kind) =>
      own(layout.dependencies(kind, id)),
    );
    const shared = [luaPackagesDir, resourcesDir].flatMap((path) => (path ? this.#real(path) : []));
    this.#reserved ??= this.#reserve();
    return {
      skillId: id,
      declared: resolveGrants(permissions, cwd),
      ceiling: resolveGrants(ceiling, cwd),
      readable: [this.#real(dir), ...dependencies, ...shared],
      toolsDir: own(layout.dependencies("tools", id)),
      tempDir: join(this.#real(this.#tempRoot(layout)), id),
      reserved: this.#reserved,
    };
  }

  #tempRoot(layout: RootLayout): string {
    return join(this.#settings.worker.tempDir ?? join(layout.baseDir, "temp"), "skills");
  }

  #reserve(): Reserved {
    const hidden = [
      this.#configFile,
      `${this.#configFile}.lock`,
      ...(this.#settings.options.protectedPaths ?? []),
      ...this.#layouts.flatMap((layout) => [
        dirname(layout.configFile),
        layout.stateDir,
        ...(["sqlite", "lancedb"] as const).map((kind) => join(layout.databaseDir, kind)),
        this.#tempRoot(layout),
      ]),
    ].map((path) => this.#real(path));
    const roots = this.#layouts
      .flatMap((layout) => [
        layout.skillsDir,
        layout.lockfile,
        layout.dependencyDir,
        join(layout.baseDir, "temp", "downloads"),
      ])
      .map((path) => this.#real(path));
    const linked = this.#declared
      .map(({ dir }) => this.#real(dir))
      .filter((dir) => !roots.some((root) => isInside(root, dir)));
    return { hidden: [...new Set(hidden)], readOnly: [...new Set([...roots, ...linked])] };
  }

  #real(path: string): string {
    const real = this.#realPaths.get(path) ?? resolveRealPath(path, this.#settings.cwd);
    this.#realPaths.set(path, real);
    return real;
  }
}

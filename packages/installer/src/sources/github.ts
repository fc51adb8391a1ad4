import { basename } from "node:path/posix";
import { failure } from "../errors.js";
import { assetRequest, findRelease, parseRepo, withoutV } from "../net/github.js";
import { checksumsName, zipName } from "../release-names.js";
import { fetchChecksum } from "./checksums.js";
import type { PackageSource } from "./source.js";

export const github: PackageSource = {
  identify(_, wanted) {
    const locator = parseRepo(wanted.origin.locator);
    const skillId = basename(locator);
    if (wanted.skillId !== undefined && wanted.skillId !== skillId) {
      throw failure("invalid_source", `the id must be the repository's name, '${skillId}'`);
    }
    return { ...wanted, skillId, origin: { type: "github", locator } };
  },

  async resolve(operation, wanted) {
    const { settings } = operation.context;
    const { locator } = wanted.origin;
    const release = await findRelease(operation, locator, wanted.version);
    const version = withoutV(release.tag_name);
    const zip = zipName(basename(locator), version);
    const request = assetRequest(settings, release, zip);
    const checksums = assetRequest(settings, release, checksumsName(zip));
    const sha256 = await fetchChecksum(operation, checksums, zip);
    const origin = { ...wanted.origin, tag: release.tag_name };
    return { ...wanted, origin, version, request, sha256 };
  },
};

// The package's entry. docs/javascript.md, which is the package's README, describes it.

export * from "../page/js/engine/package.js";

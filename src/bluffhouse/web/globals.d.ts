/** What `boot.js` gives the other scripts. A name is a path within the package. */
declare var bluffhouse: {
  /** The address under which this version's files are. */
  assets: string;
  /** Each language's name for itself, and the browser tags that it serves. */
  languages: Record<string, { name: string; tags: string[] }>;
  define(name: string, definition: (require: (name: string) => unknown) => unknown): void;
  /** A module's exports. The server turns `import("./page.js")` into this. */
  load(name: string): Promise<any>;
  loadSheet(name: string): Promise<HTMLElement>;
  /** Tell the player that the page is broken. */
  crash(error: unknown): void;
};

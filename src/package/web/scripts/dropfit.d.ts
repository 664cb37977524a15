/** What a page is told of its package. `compose.rs` writes it, ahead of every script of ours. */
declare var dropfit: {
  name: string;
  /** Stands for the contents of every file. */
  build: string;
  /** These paths are URLs, from the page's folder. */
  wasm: string;
  pack: string;
  glue: string;
  files: string[];
  /** How many bytes `wasm` and `pack` take to download. */
  bytes: number;
  /** Only in a one-file page: its files by their paths, once they are unpacked. */
  blobs?: Map<string, Blob> | null;
  /** The project's own page sets these, for a game on the engine. See docs/engine/web.md. */
  paused?: boolean;
  muted?: boolean;
};

import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let a replay live in any folder of any host.
  base: "./",
  build: {
    outDir: "../src/townsfolk/server/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    modulePreload: false,
    chunkSizeWarningLimit: 800,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      // Fixed names keep the committed bundle to the same few files.
      output: {
        codeSplitting: false,
        entryFileNames: "assets/viewer.js",
        assetFileNames: "assets/[name][extname]",
      },
    },
  },
});

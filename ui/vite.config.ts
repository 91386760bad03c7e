import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [react()],
  clearScreen: false,
  server: { port: 1420, strictPort: true },
  // The content security policy allows no inlined fonts, and the page is read from the binary, not a network.
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1024 },
});

import type { Provider } from "../api/generated";

interface Preset {
  name: string;
  provider: Provider;
  url: string;
}

export const PRESETS: [Preset, ...Preset[]] = [
  { name: "Ollama", provider: "openai", url: "http://localhost:11434/v1" },
  { name: "llama.cpp", provider: "openai", url: "http://localhost:8080/v1" },
  { name: "LM Studio", provider: "openai", url: "http://localhost:1234/v1" },
  { name: "OpenAI", provider: "openai", url: "https://api.openai.com/v1" },
  { name: "Anthropic", provider: "anthropic", url: "https://api.anthropic.com/v1" },
  { name: "OpenRouter", provider: "openai", url: "https://openrouter.ai/api/v1" },
];

export const OTHERS: Preset[] = [
  { name: "Another, OpenAI-compatible", provider: "openai", url: "" },
  { name: "Another, Anthropic-compatible", provider: "anthropic", url: "" },
];

export function isLoopback(url: string): boolean {
  return /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?(\/|$)/i.test(url.trim());
}

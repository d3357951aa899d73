// What the module adds to Foundry's types. Its code runs once the game is ready, except for registering its settings.
export {};

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "gm-tools.code": string;
    "gm-tools.port": number;
  }
  interface FlagConfig {
    ChatMessage: { "gm-tools": { post: string } };
  }
}

// What the module adds to Foundry's types. Its code runs once the game is ready, except for registering its settings.
export {};

declare global {
  interface AssumeHookRan {
    ready: never;
  }
  interface SettingConfig {
    "gm-tools.claim": typeof Object;
    "gm-tools.code": string;
    "gm-tools.coins": string;
    "gm-tools.copy": typeof Object;
    "gm-tools.dealer": string;
    "gm-tools.pairsByWorld": boolean;
    "gm-tools.port": number;
  }
  interface FlagConfig {
    ChatMessage: { "gm-tools": { card: string; posts: string[] }; "dice-so-nice": { skip: boolean } };
  }
  interface ReadyGame {
    dice3d?: {
      showForRoll(roll: Roll.Any, user: User.Stored, synchronize: boolean): Promise<boolean>;
      waitFor3DAnimationByMessageID(id: string): Promise<boolean>;
    };
  }
}

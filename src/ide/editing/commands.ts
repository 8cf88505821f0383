import type { Command } from "../shell/command";

export const EDITING_COMMANDS = {
} satisfies Record<string, Command>;

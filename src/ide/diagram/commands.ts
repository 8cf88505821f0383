import type { Command } from "../shell/command";

export const ARRANGING_COMMANDS = {
} satisfies Record<string, Command>;

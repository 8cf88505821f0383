import { create } from "zustand";

export type DialogName = "commands" | "find" | "shortcuts" | "gallery" | "import" | "models";

export const useDialog = create<{ shown: DialogName | undefined }>(() => ({ shown: undefined }));

export function showDialog(shown: DialogName | undefined): void {
  useDialog.setState({ shown });
}

import { useSessionStorage } from "@mantine/hooks";
import type { Values } from "./fields";

/** An upload or an earlier run. A file has no id until the server has read it. */
export interface Chosen {
  name: string;
  id?: string;
}

/** By the name of their input. */
export type Files = Record<string, Chosen | undefined>;

export interface Draft {
  name: string;
  values: Values;
  files: Files;
}

export const EMPTY: Draft = { name: "", values: {}, files: {} };

/** What is in a form. It is kept for as long as the browser's tab, so a reload loses nothing. */
export function useDraft(key: string, initial = EMPTY) {
  const [draft, setDraft] = useSessionStorage({
    key: `form ${key}`,
    defaultValue: initial,
    getInitialValueInEffect: false,
  });
  return {
    draft,
    edit: (change: Partial<Draft>) => setDraft((now) => ({ ...now, ...change })),
    editFiles: (change: (files: Files) => Files) =>
      setDraft((now) => ({ ...now, files: change(now.files) })),
  };
}

export function idsOf(files: Files): Record<string, string> {
  const ids = Object.entries(files).flatMap(([name, file]) => (file?.id ? [[name, file.id]] : []));
  return Object.fromEntries(ids);
}

/** Why the files keep a run from starting, if they do. */
export function unreadAmong(files: Files): string | undefined {
  const unread = Object.values(files).find((file) => file && !file.id);
  return unread && `${unread.name} has not been read yet.`;
}

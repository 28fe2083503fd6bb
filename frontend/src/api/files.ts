/** Files are fetched first and then saved, as a plain link cannot carry the token. */
export function save(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A multipart body. The generated types describe a file as a string, and know nothing of this. */
export function form(fields: Record<string, File | string | null | undefined>): never {
  const data = new FormData();
  for (const [name, value] of Object.entries(fields)) {
    if (value !== null && value !== undefined) data.set(name, value);
  }
  return data as never;
}

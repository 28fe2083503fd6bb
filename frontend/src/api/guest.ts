const SHARED = /^\/shared\/([\w-]+)/;

/** A shared link is the whole page under /shared/SECRET, so that every address in it works. */
export function sharedLink(): { base: string; secret: string } | null {
  const [base, secret] = SHARED.exec(location.pathname) ?? [];
  return base && secret ? { base, secret } : null;
}

/** A guest reads one result, and can start or change nothing. */
export function isGuest(): boolean {
  return sharedLink() !== null;
}

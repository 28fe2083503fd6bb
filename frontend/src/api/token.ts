const KEY = "tidenet-token";

export function storedToken(): string | null {
  return localStorage.getItem(KEY);
}

export function storeToken(token: string): void {
  localStorage.setItem(KEY, token);
}

/** One that `tidenet serve` left at this address would be sent in place of the session. */
export function forgetToken(): void {
  localStorage.removeItem(KEY);
}

/** Keeps the token of a launch link, and takes it out of the address so that it is not passed on. */
export function takeTokenFromAddress(): void {
  const address = new URL(location.href);
  const token = address.searchParams.get("token");
  if (token === null) return;
  storeToken(token);
  address.searchParams.delete("token");
  history.replaceState(null, "", address);
}

/** The token in what the user pasted: the token itself, or the whole launch link. */
export function pastedToken(text: string): string {
  return URL.parse(text.trim())?.searchParams.get("token") ?? text.trim();
}

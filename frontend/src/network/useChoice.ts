import { useSetting } from "../run/selection";

/** A setting that names one of the `options`. An address that names none gets the `usual` one. */
export function useChoice<Name extends string>(
  key: string,
  options: Record<Name, unknown>,
  usual: NoInfer<Name>,
) {
  const [name, setName] = useSetting(key);
  return [name !== null && Object.hasOwn(options, name) ? (name as Name) : usual, setName] as const;
}

import {
  Button,
  Container,
  CopyButton,
  Group,
  PasswordInput,
  Stack,
  TextInput,
} from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode, SubmitEvent } from "react";
import { explain } from "../api/problem";
import { ProblemAlert } from "../ui/ProblemAlert";

const SHORTEST_PASSWORD = 12;

export function NarrowPage(props: { title: string; size?: "xs" | "sm"; children: ReactNode }) {
  return (
    <Container size={props.size ?? "xs"} w="100%" mt="md">
      <title>{`${props.title} · Tidenet`}</title>
      <Stack>{props.children}</Stack>
    </Container>
  );
}

interface FormProps<Answer> {
  action: string;
  failure: string;
  /** `field` gives what was typed into the input of that name. */
  send: (field: (name: string) => string) => Promise<Answer>;
  done?: (answer: Answer) => ReactNode;
  children: ReactNode;
}

/** The browser keeps the fields' values, which suits password managers. */
export function Form<Answer>({ action, failure, send, done, children }: FormProps<Answer>) {
  const sending = useMutation({ mutationFn: send });

  function submit(event: SubmitEvent<HTMLFormElement>) {
    event.preventDefault();
    const form = event.currentTarget;
    const values = new FormData(form);
    sending.mutate((name) => String(values.get(name)), { onSuccess: () => done && form.reset() });
  }

  return (
    <form onSubmit={submit}>
      <Stack gap="sm">
        {children}
        <ProblemAlert
          title={failure}
          problem={sending.error && { ...explain(sending.error), place: "" }}
        />
        <Group>
          <Button type="submit" loading={sending.isPending}>
            {action}
          </Button>
        </Group>
        <div aria-live="polite">{sending.isSuccess && done?.(sending.data)}</div>
      </Stack>
    </form>
  );
}

export function NameInput(props: TextInput.Props) {
  return (
    <TextInput
      name="name"
      label="User name"
      required
      withAsterisk={false}
      maxLength={80}
      pattern="\s*[\p{L}\p{M}\p{Nd}_.@+\-]+\s*"
      title="Letters, digits and . _ - + @, without spaces"
      autoCapitalize="none"
      autoComplete="username"
      {...props}
    />
  );
}

export function CurrentPassword(props: { name: string; label: string }) {
  return <PasswordInput required withAsterisk={false} autoComplete="current-password" {...props} />;
}

export function NewPassword() {
  return (
    <PasswordInput
      name="password"
      label="New password"
      description={`At least ${SHORTEST_PASSWORD} characters. A few unrelated words make a good one.`}
      required
      withAsterisk={false}
      minLength={SHORTEST_PASSWORD}
      autoComplete="new-password"
    />
  );
}

/** A key or link, of which the server keeps only a hash. */
export function ShownOnce({ label, hint, value }: Record<"label" | "hint" | "value", string>) {
  return (
    <Group align="flex-end" gap="xs" wrap="nowrap">
      <TextInput
        flex={1}
        readOnly
        label={label}
        description={`${hint} Copy it now: it is not shown again.`}
        value={value}
        onFocus={({ target }) => target.select()}
      />
      {/* Browsers offer the clipboard only over https and on this computer. */}
      {isSecureContext && (
        <CopyButton value={value}>
          {({ copied, copy }) => (
            <Button variant="default" onClick={copy}>
              {copied ? "Copied" : "Copy"}
            </Button>
          )}
        </CopyButton>
      )}
    </Group>
  );
}

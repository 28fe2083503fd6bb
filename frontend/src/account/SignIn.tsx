import { signIn } from "../api/account";
import { Section } from "../ui/Section";
import { CurrentPassword, Form, NameInput, NarrowPage } from "./parts";

export function SignIn() {
  return (
    <NarrowPage title="Sign in">
      <Section
        title="Sign in"
        hint="For an account or a forgotten password, ask an admin of this server for a link."
      >
        <Form
          action="Sign in"
          failure="You are not signed in"
          send={(field) => signIn({ name: field("name"), password: field("password") })}
        >
          <NameInput autoFocus />
          <CurrentPassword name="password" label="Password" />
        </Form>
      </Section>
    </NarrowPage>
  );
}

import { Anchor } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useLocation } from "react-router";
import { acceptWelcome, welcomeQuery } from "../api/account";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section } from "../ui/Section";
import { Form, NameInput, NarrowPage, NewPassword } from "./parts";

/** Where a one-time link leads: that of the first admin, an invitation or a forgotten password. */
export function WelcomePage() {
  const secret = useLocation().hash.slice(1);
  const { data, error } = useQuery(welcomeQuery(secret));
  return (
    <NarrowPage title="Welcome">
      <ProblemAlert title="This link does not work" problem={error}>
        <Anchor href="/" size="sm" c="inherit" underline="always">
          Sign in
        </Anchor>
      </ProblemAlert>
      {data && (
        <Section
          title={data.name ? "Choose your password" : "Create the first admin"}
          hint={!data.name && "You will invite the others. Any data already here becomes yours."}
        >
          <Form
            key={secret}
            action="Save and sign in"
            failure="It was not saved"
            send={(field) =>
              acceptWelcome({ secret, name: field("name"), password: field("password") })
            }
          >
            <NameInput defaultValue={data.name ?? ""} readOnly={data.name !== null} />
            <NewPassword />
          </Form>
        </Section>
      )}
    </NarrowPage>
  );
}

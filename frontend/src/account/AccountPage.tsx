import { Table, Text, TextInput } from "@mantine/core";
import { useSuspenseQuery } from "@tanstack/react-query";
import { changePassword, createKey, keysQuery, revokeKey } from "../api/account";
import { DeleteButton } from "../ui/DeleteButton";
import { moment } from "../ui/format";
import { Section } from "../ui/Section";
import { CurrentPassword, Form, NarrowPage, NewPassword, ShownOnce } from "./parts";

export function AccountPage() {
  return (
    <NarrowPage title="Your account" size="sm">
      <Keys />
      <Section title="Password" hint="A change signs you out in other browsers. Your keys stay.">
        <Form
          action="Change password"
          failure="It was not changed"
          send={(field) =>
            changePassword({ current: field("current"), password: field("password") })
          }
          done={() => <Text size="sm">Your password has been changed.</Text>}
        >
          <CurrentPassword name="current" label="Current password" />
          <NewPassword />
        </Form>
      </Section>
    </NarrowPage>
  );
}

function Keys() {
  const { data: keys } = useSuspenseQuery(keysQuery);
  return (
    <Section title="API keys" hint="A key lets a script or pipeline use your data and start runs.">
      {keys.length > 0 && (
        <Table>
          <Table.Tbody>
            {keys.map(({ id, name, created_at }) => (
              <Table.Tr key={id}>
                <Table.Th scope="row">{name}</Table.Th>
                <Table.Td>Made {moment(created_at)}</Table.Td>
                <Table.Td align="right">
                  <DeleteButton
                    what={`the key ${name}`}
                    consequence="Scripts that use it stop working."
                    onDelete={() => revokeKey(id)}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
      <Form
        action="Make a key"
        failure="No key was made"
        send={(field) => createKey(field("use"))}
        done={({ id, secret }) =>
          keys.some((key) => key.id === id) && (
            <ShownOnce label="Your new key" hint="Guard it like a password." value={secret} />
          )
        }
      >
        <TextInput name="use" label="What it is for" required withAsterisk={false} maxLength={80} />
      </Form>
    </Section>
  );
}

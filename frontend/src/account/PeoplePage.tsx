import { Button, Group, Modal, NativeSelect, Table } from "@mantine/core";
import { useMutation, useSuspenseQuery } from "@tanstack/react-query";
import {
  changeRole,
  createPasswordLink,
  deletePerson,
  invite,
  meQuery,
  type PasswordLink,
  type Person,
  peopleQuery,
} from "../api/account";
import { DeleteButton } from "../ui/DeleteButton";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Hint, Section } from "../ui/Section";
import { Form, NameInput, NarrowPage, ShownOnce } from "./parts";

const ROLES = [
  { value: "member", label: "Member" },
  { value: "admin", label: "Admin" },
];

export function PeoplePage() {
  const { data: people } = useSuspenseQuery(peopleQuery);
  const { data: me } = useSuspenseQuery(meQuery);
  return (
    <NarrowPage title="People" size="sm">
      <Section title="Invite somebody" hint="You get a link to pass on. Tidenet sends no mail.">
        <Form
          action="Invite"
          failure="Nobody was invited"
          send={(field) => invite(field("name"))}
          done={(link) => <Link link={link} />}
        >
          <NameInput autoComplete="off" />
        </Form>
      </Section>
      <Section title="People" hint="Admins manage accounts. They do not see other people's data.">
        <Table>
          <Table.Tbody>
            {people.map((person) => (
              <Table.Tr key={person.id}>
                <Table.Th scope="row">
                  {person.name}
                  {!person.has_joined && <Hint>Invited</Hint>}
                </Table.Th>
                <Table.Td align="right">
                  {person.name === me.name ? "You, an admin" : <Actions person={person} />}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Section>
    </NarrowPage>
  );
}

function Actions({ person: { id, name, role } }: { person: Person }) {
  const link = useMutation({ mutationFn: () => createPasswordLink(id) });
  const change = useMutation({ mutationFn: (to: Person["role"]) => changeRole(id, to) });
  return (
    <Group gap="xs" justify="flex-end">
      <NativeSelect
        size="xs"
        aria-label={`Role of ${name}`}
        data={ROLES}
        value={change.isPending ? change.variables : role}
        onChange={({ target }) => change.mutate(target.value as Person["role"])}
      />
      <Button size="xs" variant="default" loading={link.isPending} onClick={() => link.mutate()}>
        New password link
      </Button>
      <DeleteButton
        what={`the account ${name}`}
        consequence="All their uploads, runs, keys and shared links go with it."
        onDelete={() => deletePerson(id)}
      />
      <ProblemAlert title="Nothing was changed" problem={link.error ?? change.error} />
      <Modal
        opened={link.isSuccess}
        onClose={link.reset}
        title="New password link"
        size="lg"
        closeButtonProps={{ "aria-label": "Close" }}
      >
        {link.data && <Link link={link.data} />}
      </Modal>
    </Group>
  );
}

function Link({ link: { person, path } }: { link: PasswordLink }) {
  return (
    <ShownOnce
      label={`Link for ${person.name}`}
      hint="It works once, within three days."
      value={location.origin + path}
    />
  );
}

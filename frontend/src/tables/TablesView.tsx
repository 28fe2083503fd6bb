import { Button, Flex, Group, NavLink, Paper } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { downloadTable, type TableFormat } from "../api/exports";
import type { Run } from "../api/runs";
import { useSelection } from "../run/selection";
import { useOrigin } from "../run/useOrigin";
import { count } from "../ui/format";
import { Guarded } from "../ui/Guarded";
import { ProblemAlert } from "../ui/ProblemAlert";
import { Section } from "../ui/Section";
import { TableBrowser } from "./TableBrowser";

const FORMATS: TableFormat[] = ["tsv", "xlsx"];

export function TablesView({ run }: { run: Run }) {
  const [selection, select] = useSelection();
  const names = run.tables.map((table) => table.name);
  const name =
    [selection.table, "edges"].find((one) => one && names.includes(one)) ?? names[0] ?? "";
  const declared = useOrigin(run).analysis?.tables.find((table) => table.name === name);
  const download = useMutation({
    mutationFn: (format: TableFormat) => downloadTable(run.id, name, format),
  });
  const buttons = (
    <Group gap="xs" wrap="nowrap">
      {FORMATS.map((format) => (
        <Button
          key={format}
          size="xs"
          variant="default"
          aria-label={`Download ${name}.${format}`}
          leftSection={<IconDownload size={14} />}
          loading={download.isPending && download.variables === format}
          onClick={() => download.mutate(format)}
        >
          {name}.{format}
        </Button>
      ))}
    </Group>
  );
  return (
    <Flex gap="sm" align="flex-start">
      <Paper component="nav" aria-label="Tables" w={180} p={4} flex="none">
        {run.tables.map((table) => (
          <NavLink
            key={table.name}
            component="button"
            py={4}
            label={table.name}
            description={count(table.rows, "row")}
            active={table.name === name}
            onClick={() => select({ table: table.name })}
          />
        ))}
      </Paper>
      <Flex direction="column" flex={1} miw={0}>
        <Section title={name} hint={declared?.summary} aside={buttons}>
          <ProblemAlert title="It was not downloaded" problem={download.error} />
          <Guarded key={name}>
            <TableBrowser run={run.id} name={name} meanings={declared?.columns ?? {}} />
          </Guarded>
        </Section>
      </Flex>
    </Flex>
  );
}

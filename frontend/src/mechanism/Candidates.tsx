import { Group, Progress, Table, Text } from "@mantine/core";
import { rounded } from "../ui/format";
import { usePalette } from "../ui/palette";
import { Section } from "../ui/Section";
import { colourOf } from "./figures";
import type { Mechanism } from "./rows";

/** The mechanisms, likeliest first. Rejected ones are grey. */
export function Candidates({ mechanisms }: { mechanisms: Mechanism[] }) {
  const none = !mechanisms.some(({ fits }) => fits);
  return (
    <Section title={none ? "None of these mechanisms fits" : "Which mechanism made it?"}>
      <Table fz="xs" verticalSpacing={2} horizontalSpacing={6} tabularNums>
        <Table.Thead style={{ whiteSpace: "nowrap" }}>
          <Table.Tr>
            <Table.Th w="100%">Mechanism</Table.Th>
            <Table.Th title="That it made the network, if one of these did">Probability</Table.Th>
            <Table.Th title="Under 0.05, it hardly ever makes such a network">p-value</Table.Th>
            <Table.Th>Parameter (90% interval)</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {mechanisms.map((row) => (
            <Row key={row.mechanism} row={row} noneFits={none} />
          ))}
        </Table.Tbody>
      </Table>
    </Section>
  );
}

function Row({ row, noneFits }: { row: Mechanism; noneFits: boolean }) {
  const { mechanism, probability, parameter, low, high, fits } = row;
  const palette = usePalette();
  return (
    <Table.Tr c={fits ? undefined : "dimmed"} style={{ whiteSpace: "nowrap" }}>
      <Table.Td style={{ whiteSpace: "normal" }}>
        <Text inherit fw={600}>
          {row.name} ({mechanism})
        </Text>
        {row.meaning}
      </Table.Td>
      <Table.Td>
        {noneFits ? (
          <span title="A probability supposes that one of these made the network">–</span>
        ) : (
          <Group gap={6} wrap="nowrap">
            {probability.toFixed(2)}
            <Progress
              aria-label={`Probability of ${mechanism}`}
              value={100 * probability}
              color={fits ? colourOf(mechanism, palette) : palette.member}
              w={56}
            />
          </Group>
        )}
      </Table.Td>
      <Table.Td>
        {rounded(row.p_value, 2)}
        <div>{fits ? "fits" : "rejected"}</div>
      </Table.Td>
      <Table.Td title={row.reason ?? undefined}>
        {low === null || high === null
          ? "None gives this density"
          : `${rounded(parameter, 2)} (${rounded(low, 2)} to ${rounded(high, 2)})`}
        <div>{row.parameter_meaning}</div>
      </Table.Td>
    </Table.Tr>
  );
}

import { Table, Text } from "@mantine/core";
import { useDeferredValue, useState } from "react";
import { hasTable, type Run } from "../api/runs";
import { useRows } from "../api/tables";
import { useAliases, useReason } from "../run/variables";
import { Alias } from "../ui/Alias";
import { withAlias } from "../ui/aliases";
import { rounded } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Section } from "../ui/Section";
import { Agreement, heldOut, Tree } from "./ExpressionFigures";
import { MODELS, type Model, predictorName } from "./rows";

const PAGE = 10;

interface Props {
  run: Run;
  name: string;
  model: Model;
}

/** One target: predicted against observed, its two models, and its values in new samples. */
export function TargetPanel(props: Props) {
  const { run, name, model } = props;
  const title = withAlias(name, useAliases(run));
  const reason = useReason(run, name);
  const { rows } = useRows(run.id, "held_out", { where: [["target", "eq", name]] });
  const nodes = useRows(run.id, "trees", { where: [["target", "eq", name]] }).rows;
  if (!rows.length) {
    return (
      <Section title={title}>
        <Text size="sm">
          {reason ? `Set aside: ${reason}.` : "It is no target of this network."}
        </Text>
      </Section>
    );
  }
  return (
    <>
      <Section title={title} hint={heldOut(model)}>
        <Agreement {...props} />
        {!nodes.length && <Text size="sm">It has regulators only in some folds' networks.</Text>}
      </Section>
      {nodes.length > 0 && (
        <>
          <Coefficients {...props} />
          <Tree {...props} />
          {hasTable(run, "new_predictions") && <NewSamples {...props} />}
        </>
      )}
    </>
  );
}

function Coefficients({ run, name }: Props) {
  const [wanted, setOffset] = useState(0);
  const aliases = useAliases(run);
  const { total, rows } = useRows(run.id, "coefficients", {
    where: [["target", "eq", name]],
    offset: useDeferredValue(wanted),
    limit: PAGE,
  });
  return (
    <Section title="Gaussian coefficients">
      <Table fz="xs" verticalSpacing={2} tabularNums>
        <Head names={["Predictor", "Per unit", "Standardised"]} />
        <Table.Tbody>
          {rows.map((row) => (
            <Table.Tr key={`${row.kind} ${row.source}`}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>
                {predictorName(row)}
                {row.kind === "regulator" && <Alias>{aliases.get(row.source ?? "")}</Alias>}
              </Table.Td>
              <Numbers values={{ unit: row.coefficient, standardised: row.standardised }} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={total} size={PAGE} offset={wanted} onChange={setOffset} />
    </Section>
  );
}

function NewSamples({ run, name, model }: Props) {
  const [wanted, setOffset] = useState(0);
  const { total, rows } = useRows(run.id, "new_predictions", {
    where: [
      ["target", "eq", name],
      ["model", "eq", model],
    ],
    offset: useDeferredValue(wanted),
    limit: PAGE,
  });
  return (
    <Section title="New samples" hint={`${MODELS[model]} model, on the prepared scale.`}>
      <Table fz="xs" verticalSpacing={2} tabularNums>
        <Head names={["Sample", "Predicted", "Typical error", "Observed"]} />
        <Table.Tbody>
          {rows.map(({ sample, predicted, error, observed }) => (
            <Table.Tr key={sample}>
              <Table.Td style={{ overflowWrap: "anywhere" }}>{sample}</Table.Td>
              <Numbers values={{ predicted, error, observed }} />
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Pager total={total} size={PAGE} offset={wanted} onChange={setOffset} />
    </Section>
  );
}

function Head({ names }: { names: string[] }) {
  return (
    <Table.Thead>
      <Table.Tr>
        {names.map((name, index) => (
          <Table.Th key={name} ta={index ? "right" : "left"}>
            {name}
          </Table.Th>
        ))}
      </Table.Tr>
    </Table.Thead>
  );
}

function Numbers({ values }: { values: Record<string, number | null> }) {
  return Object.entries(values).map(([key, value]) => (
    <Table.Td key={key} ta="right">
      {value === null ? "" : rounded(value)}
    </Table.Td>
  ));
}

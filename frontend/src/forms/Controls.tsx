import { Checkbox, NativeSelect, NumberInput, TextInput } from "@mantine/core";
import { faultProps } from "./faults";
import { AUTOMATIC, type Field, type Value, type Values } from "./fields";

// For a switch that may also be left to the analysis.
const ANSWERS = [
  { value: "", label: AUTOMATIC },
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

interface Props {
  fields: Field[];
  values: Values;
  onChange: (values: Values) => void;
}

/** One control for each field. The server checks the values, and explains what it refuses. */
export function Controls({ fields, values, onChange }: Props) {
  return fields.map((field) => (
    <Control
      key={field.name}
      field={field}
      value={values[field.name] ?? field.preset}
      onChange={(value) => onChange({ ...values, [field.name]: value })}
    />
  ));
}

interface ControlProps {
  field: Field;
  value: Value;
  fault?: string;
  onChange: (value: Value) => void;
}

export function Control({ field, value, fault, onChange }: ControlProps) {
  const plain = { label: field.label, description: field.help, size: "xs" };
  const labels = { ...plain, ...faultProps(fault) };
  const text = { ...labels, placeholder: String(field.preset ?? "Optional") };
  const typed = (event: { currentTarget: { value: string } }) =>
    onChange(event.currentTarget.value);
  switch (field.type) {
    case "boolean":
      if (field.preset === null) {
        return (
          <NativeSelect {...labels} data={ANSWERS} value={String(value ?? "")} onChange={typed} />
        );
      }
      return (
        <Checkbox
          {...plain}
          error={fault}
          checked={value === true}
          onChange={() => onChange(!value)}
        />
      );
    case "choice": {
      const unset = field.preset === null ? [{ value: "", label: AUTOMATIC }] : [];
      const data = [...unset, ...field.choices];
      return <NativeSelect {...labels} data={data} value={String(value ?? "")} onChange={typed} />;
    }
    case "integer":
    case "number":
      return (
        <NumberInput
          {...text}
          hideControls
          allowDecimal={field.type === "number"}
          value={typeof value === "number" ? value : String(value ?? "")}
          onChange={onChange}
        />
      );
    default:
      return <TextInput {...text} value={String(value ?? "")} onChange={typed} />;
  }
}

import { useSuspenseQuery } from "@tanstack/react-query";
import { readingSchemaQuery } from "../api/catalogue";
import type { Reading } from "../api/uploads";
import { Controls } from "./Controls";
import { fieldsOf, filledIn } from "./fields";

interface Props {
  reading: Reading;
  onChange: (reading: Reading) => void;
}

/** The overrides of how a file is read. */
export function ReadingFields({ reading, onChange }: Props) {
  const { data: schema } = useSuspenseQuery(readingSchemaQuery);
  return (
    <Controls
      fields={fieldsOf(schema)}
      values={reading}
      onChange={(values) => onChange(filledIn(values))}
    />
  );
}

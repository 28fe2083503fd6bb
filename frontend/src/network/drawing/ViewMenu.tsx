import { ActionIcon, Popover, SegmentedControl, Stack, Text } from "@mantine/core";
import { IconAdjustmentsHorizontal } from "@tabler/icons-react";
import { memo, type ReactNode } from "react";
import { LAYOUTS } from "../layout/arrange";
import { useLayoutName } from "../layout/useLayout";

/** The layout, and whatever else decides how the network is drawn. */
export const ViewMenu = memo(function ViewMenu({ children }: { children: ReactNode }) {
  const [layout, setLayout] = useLayoutName();
  return (
    <Popover position="right-start" shadow="md" trapFocus returnFocus>
      <Popover.Target>
        <ActionIcon variant="default" title="Layout and look" aria-label="Layout and look">
          <IconAdjustmentsHorizontal size={16} />
        </ActionIcon>
      </Popover.Target>
      <Popover.Dropdown p="sm">
        <Stack gap="xs">
          <Choice label="Layout" options={LAYOUTS} value={layout} onChange={setLayout} />
          {children}
        </Stack>
      </Popover.Dropdown>
    </Popover>
  );
});

interface ChoiceProps {
  label: string;
  options: Record<string, { label: string }>;
  value: string;
  onChange: (value: string) => void;
}

export function Choice({ label, options, value, onChange }: ChoiceProps) {
  const data = Object.entries(options).map(([value, { label }]) => ({ value, label }));
  return (
    <div>
      <Text size="xs" fw={500} mb={2}>
        {label}
      </Text>
      <SegmentedControl
        size="xs"
        fullWidth
        aria-label={label}
        data={data}
        value={value}
        onChange={onChange}
      />
    </div>
  );
}

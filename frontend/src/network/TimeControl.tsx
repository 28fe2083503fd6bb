import { ActionIcon, Group, Slider, Text } from "@mantine/core";
import { IconPlayerPauseFilled, IconPlayerPlayFilled } from "@tabler/icons-react";
import { type PropsWithChildren, useEffect, useEffectEvent, useState } from "react";
import { timeLabel } from "../ui/format";

const WHOLE_PLAY_MS = 9000;

interface Props {
  times: number[];
  index: number;
  unit: string | null | undefined;
  onChange: (time: number) => void;
}

export function TimeControl({ times, index, unit, onChange, children }: Props & PropsWithChildren) {
  const [playing, setPlaying] = useState(false);
  const last = times.length - 1;
  const go = (step: number) => onChange(times[step] ?? 0);
  const advance = useEffectEvent(() => (index < last ? go(index + 1) : setPlaying(false)));
  const now = timeLabel(times[index] ?? 0, unit);

  useEffect(() => {
    if (!playing) return;
    const timer = setInterval(advance, Math.min(900, Math.max(150, WHOLE_PLAY_MS / last)));
    return () => clearInterval(timer);
  }, [playing, last]);

  function toggle() {
    if (!playing && index === last) go(0);
    setPlaying(!playing);
  }

  return (
    <Group wrap="nowrap" gap="sm">
      <ActionIcon radius="xl" size="lg" aria-label={playing ? "Pause" : "Play"} onClick={toggle}>
        {playing ? <IconPlayerPauseFilled size={16} /> : <IconPlayerPlayFilled size={16} />}
      </ActionIcon>
      <Slider
        flex={1}
        thumbLabel="Time"
        thumbValueText={now}
        label={null}
        max={last}
        marks={times.length <= 50 ? times.map((_, value) => ({ value })) : []}
        value={index}
        onChange={go}
      />
      <Text size="sm" fw={600} miw={96} ta="right">
        Time {now}
      </Text>
      {children}
    </Group>
  );
}
